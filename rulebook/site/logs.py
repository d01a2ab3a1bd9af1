import logging


class PlainFormatter(logging.Formatter):
    """One line an entry, whatever a visitor typed. Only a fault of ours gets a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in record.getMessage()[:1000])
        if record.name == "django.security.DisallowedHost":
            text = text.replace("ALLOWED_HOSTS", "RULEBOOK_HOSTS")
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {text}"
        if record.exc_info and getattr(record, "status_code", 500) >= 500:
            return f"{line}\n{self.formatException(record.exc_info)}"
        return line
