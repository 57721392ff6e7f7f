"""What a host can set. See docs/hosting.md."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Limits:
    """Each is well above real use. Rates are for one client address."""

    body_bytes: int = 1024 * 1024
    import_bytes: int = 128 * 1024 * 1024
    """A shelf's export that would be larger comes in parts."""
    request_seconds: int = 15
    log_entries: int = 100_000
    streams: int = 2000
    stored_megabytes: int = 4096
    shelf_files: int = 200
    shelf_setups: int = 1000
    shelf_photos: int = 100
    shelf_plays: int = 200_000
    """A shelf that has so many takes no more by import. A play that is logged is never refused."""
    tables_per_minute: int = 240
    pdfs_per_minute: int = 120
    shelf_changes_per_minute: int = 240
    wrong_codes_per_minute: int = 20
    join_code_minutes: int = 60
    refusal_seconds: int = 60


@dataclass(frozen=True)
class Settings:
    data: Path
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str = ""
    """With no slash at its end."""
    limits: Limits = field(default_factory=Limits)
    cert: str = ""
    key: str = ""
    proxy: str = ""
    """The addresses whose forwarded headers count, with commas between."""
    journal: str = "WAL"
    """SQLite's. A phone has one writer and stores the file by itself, so it needs none on a disk."""

    @property
    def root(self) -> str:
        """The path that the app lives under, such as `/games`. It is empty at the top of a site."""
        return urlsplit(self.public_url).path
