"""The page for finding a campaign."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.web.pages import page
from palestra.directory.forms import FilterForm
from palestra.directory.selectors import matching

PAGE_SIZE = 18


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    form.full_clean()
    campaigns = Paginator(matching(**form.cleaned_data), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "campaigns": campaigns, "is_filtered": any(form.cleaned_data.values())}
    return page(request, "palestra/directory/directory.html", context)
