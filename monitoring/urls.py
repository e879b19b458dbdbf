from django.urls import path

from monitoring.addresses import api as addresses_api
from monitoring.addresses import views as addresses
from monitoring.feeds import api as feeds_api
from monitoring.feeds import views as feeds
from monitoring.watches import api as watches_api
from monitoring.watches import views as watches
from monitoring.watches.atom import atom

CORPUS = "corpora/<int:corpus_id>/"
ADDRESS = "addresses/<int:address_id>/"
FEED = "feeds/<int:feed_id>/"
WATCH = "watches/<int:watch_id>/"

urlpatterns = [
    path("addresses/", addresses.addresses, name="addresses"),
    path(ADDRESS, addresses.address, name="address"),
    path(ADDRESS + "delete/", addresses.delete, name="address-delete"),
    path(CORPUS + "feeds/", feeds.feeds, name="feeds"),
    path(FEED + "poll/", feeds.poll, name="feed-poll"),
    path(FEED + "delete/", feeds.delete, name="feed-delete"),
    path(CORPUS + "watches/", watches.watches, name="watches"),
    path(CORPUS + "watches/new/", watches.new, name="watch-new"),
    path(WATCH, watches.watch, name="watch"),
    path(WATCH + "messages/", watches.message_list, name="watch-messages"),
    path(WATCH + "renew/", watches.renew, name="watch-renew"),
    path(WATCH + "revoke/", watches.revoke, name="watch-revoke"),
    path(WATCH + "test/", watches.send_test, name="watch-test"),
    path(WATCH + "retry/", watches.retry, name="watch-retry"),
    path(WATCH + "delete/", watches.delete, name="watch-delete"),
    path("atom/<slug:secret>.xml", atom, name="watch-atom"),
]

api_urlpatterns = [
    path("addresses/", addresses_api.Addresses.as_view(), name="addresses"),
    path(ADDRESS, addresses_api.OneAddress.as_view(), name="address"),
    path(CORPUS + "feeds/", feeds_api.Feeds.as_view(), name="feeds"),
    path(FEED, feeds_api.OneFeed.as_view(), name="feed"),
    path(FEED + "poll/", feeds_api.Poll.as_view(), name="feed-poll"),
    path(CORPUS + "watches/", watches_api.Watches.as_view(), name="watches"),
    path(WATCH, watches_api.OneWatch.as_view(), name="watch"),
    path(WATCH + "atom/", watches_api.AtomAddress.as_view(), name="watch-atom"),
    path(WATCH + "alerts/", watches_api.Alerts.as_view(), name="watch-alerts"),
    path(WATCH + "messages/", watches_api.Messages.as_view(), name="watch-messages"),
    path(WATCH + "test/", watches_api.SendTest.as_view(), name="watch-test"),
    path(WATCH + "retry/", watches_api.Retry.as_view(), name="watch-retry"),
]
