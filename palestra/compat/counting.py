"""The released way to count several queues. The header now counts with `palestra.home.selectors.tallies`."""

from django.db.models import QuerySet


def count_of(*queues: QuerySet) -> int:
    first, *rest = (queue.order_by().values_list("pk") for queue in queues)
    return first.union(*rest, all=True).count()
