from monitoring.models.addresses import Address
from monitoring.models.alerts import Alert, Message
from monitoring.models.feeds import Feed, SeenItem
from monitoring.models.watches import Watch

__all__ = ["Address", "Alert", "Feed", "Message", "SeenItem", "Watch"]
