"""The storage for an S3-compatible bucket. Files are served through the site, so the bucket stays private."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

CONFIG = Config(
    connect_timeout=3,
    read_timeout=10,
    retries={"mode": "standard", "total_max_attempts": 2},
    s3={"addressing_style": "path"},
    signature_version="s3v4",
    # Not every S3-compatible server takes Amazon's newer checksums.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
    defaults_mode="legacy",
)
# A larger download goes to a temporary file.
BYTES_IN_MEMORY = 4 * 1024 * 1024

logger = logging.getLogger(__name__)


@contextmanager
def logging_faults() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        logger.warning("Could not use the bucket at PALESTRA_S3_URL: %s", error)


class Bucket(S3Storage):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        # Otherwise these two would come from whatever `AWS_` variables the machine has.
        unset = {"session_profile": None, "security_token": None}
        super().__init__(client_config=CONFIG, max_memory_size=BYTES_IN_MEMORY, **unset, **options)
