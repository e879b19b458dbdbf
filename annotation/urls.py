from django.urls import path

from annotation.api import gold as gold_api
from annotation.api import rankings as rankings_api
from annotation.api import rounds as rounds_api
from annotation.api import scores as scores_api
from annotation.api import verdicts as verdicts_api
from annotation.views import desk, gold, judging, rankings, scores, sweeps, writing

CORPUS = "corpora/<int:corpus_id>/"
ROUND = "rounds/<int:round_id>/"
VERDICT = "verdicts/<int:verdict_id>/"
GOLD = "gold/<int:gold_id>/"
RUN = "runs/<int:run_id>/"

urlpatterns = [
    path(CORPUS + "judging/", judging.overview, name="judging"),
    path(CORPUS + "judging/open/", judging.open_run, name="round-open"),
    path(CORPUS + "judging/protocol/", judging.protocol, name="protocol"),
    path(CORPUS + "judging/disagreements/", desk.settle, name="settle"),
    path(CORPUS + "verdicts/", judging.verdicts, name="verdicts"),
    path(CORPUS + "verdicts.<str:extension>", judging.export, name="verdicts-export"),
    path(VERDICT + "withdraw/", judging.withdraw_verdict, name="verdict-withdraw"),
    path(RUN + "judge/", judging.judge_run, name="judge-run"),
    path("events/<int:event_id>/judge/", desk.one, name="judge-event"),
    path(ROUND, desk.queue, name="judge"),
    path(ROUND + "cards/", desk.more, name="judge-cards"),
    path(ROUND + "skipped/", desk.bring_back, name="judge-skipped"),
    path(ROUND + "close/", judging.close, name="round-close"),
    path(CORPUS + "rankings/", rankings.overview, name="rankings"),
    path(CORPUS + "rankings/learn/", rankings.learn, name="ranking-learn"),
    path("rankings/<int:ranking_id>/switch/", rankings.switch, name="ranking-switch"),
    path(CORPUS + "gold/", gold.listing, name="gold"),
    path(CORPUS + "gold.<str:extension>", gold.export, name="gold-export"),
    path(CORPUS + "gold/import/", gold.upload, name="gold-import"),
    path("gold-imports/<int:gold_import_id>/undo/", gold.undo_upload, name="gold-import-undo"),
    path(CORPUS + "gold/remove/", gold.remove_ticked, name="gold-remove-ticked"),
    path(CORPUS + "gold/merge/", gold.merge, name="gold-merge"),
    path(CORPUS + "gold/new/", writing.new, name="gold-new"),
    path(CORPUS + "gold/search/", writing.search, name="gold-search"),
    path(CORPUS + "gold/articles/<int:document_id>/", writing.article, name="gold-article"),
    path(CORPUS + "gold/articles/<int:document_id>/mark/", writing.mark, name="gold-mark"),
    path(GOLD, writing.edit, name="gold-event"),
    path(GOLD + "remove/", gold.remove, name="gold-remove"),
    path(GOLD + "restore/", gold.restore, name="gold-restore"),
    path(CORPUS + "scores/", scores.overview, name="scores"),
    path(CORPUS + "compare/", scores.compare, name="compare"),
    path(RUN + "scores/", scores.of_run, {"template": "annotation/run_scores.html"}, name="run-scores"),
    path(RUN + "scores/summary/", scores.of_run, {"template": "annotation/summary.html"}, name="run-scores-fragment"),
    path(
        RUN + "scores/cells/", scores.of_run, {"template": "annotation/parts/main_cells.html"}, name="run-score-cells"
    ),
    path(RUN + "scores/rows/", scores.rows, name="score-rows"),
    path(RUN + "compare/<int:other_id>/events/", scores.changes, name="changed-events"),
    path(CORPUS + "sweeps/new/", sweeps.new, name="sweep-new"),
    path("sweeps/<int:sweep_id>/", sweeps.detail, name="sweep"),
    path("sweeps/<int:sweep_id>/cancel/", sweeps.cancel, name="sweep-cancel"),
    path("sweeps/<int:sweep_id>/delete/", sweeps.delete, name="sweep-delete"),
]

api_urlpatterns = [
    path(CORPUS + "protocol/", rounds_api.Protocol.as_view(), name="protocol"),
    path(CORPUS + "rounds/", rounds_api.Rounds.as_view(), name="rounds"),
    path(ROUND, rounds_api.OneRound.as_view(), name="round"),
    path(ROUND + "people/", rounds_api.People.as_view(), name="round-people"),
    path(ROUND + "next/", rounds_api.Next.as_view(), name="round-next"),
    path(ROUND + "skips/", rounds_api.Skips.as_view(), name="round-skips"),
    path(ROUND + "skips/<int:event_id>/", rounds_api.OneSkip.as_view(), name="round-skip"),
    path(CORPUS + "verdicts/", verdicts_api.Verdicts.as_view(), name="verdicts"),
    path(CORPUS + "verdicts.<str:extension>", verdicts_api.Export.as_view(), name="verdicts-export"),
    path(CORPUS + "agreement/", verdicts_api.Agreement.as_view(), name="agreement"),
    path(CORPUS + "disagreements/", verdicts_api.Disagreements.as_view(), name="disagreements"),
    path(VERDICT, verdicts_api.OneVerdict.as_view(), name="verdict"),
    path(VERDICT + "undo/", verdicts_api.Undo.as_view(), name="verdict-undo"),
    path(VERDICT + "gold/", verdicts_api.Link.as_view(), name="verdict-gold"),
    path(VERDICT + "settlement/", verdicts_api.Settlement.as_view(), name="verdict-settlement"),
    path(CORPUS + "rankings/", rankings_api.Rankings.as_view(), name="rankings"),
    path("rankings/<int:ranking_id>/", rankings_api.OneRanking.as_view(), name="ranking"),
    path(CORPUS + "gold/", gold_api.GoldEvents.as_view(), name="gold"),
    path(CORPUS + "gold.<str:extension>", gold_api.Export.as_view(), name="gold-export"),
    path(CORPUS + "gold/import/", gold_api.Import.as_view(), name="gold-import"),
    path(CORPUS + "gold/imports/", gold_api.Imports.as_view(), name="gold-imports"),
    path("gold-imports/<int:gold_import_id>/", gold_api.OneImport.as_view(), name="gold-import-undo"),
    path(CORPUS + "gold/documents/", gold_api.Documents.as_view(), name="gold-documents"),
    path(CORPUS + "gold/articles/", gold_api.Labellings.as_view(), name="gold-articles"),
    path(GOLD, gold_api.OneGold.as_view(), name="gold-event"),
    path(GOLD + "history/", gold_api.History.as_view(), name="gold-history"),
    path(GOLD + "merge/", gold_api.Merge.as_view(), name="gold-merge"),
    path(GOLD + "restore/", gold_api.Restore.as_view(), name="gold-restore"),
    path(RUN + "scores/", scores_api.RunScores.as_view(), name="run-scores"),
    path(RUN + "scores/events/", scores_api.ScoredEvents.as_view(), name="scored-events"),
    path(RUN + "scores/gold/", scores_api.ScoredGold.as_view(), name="scored-gold"),
    path(RUN + "compare/<int:other_id>/", scores_api.Comparison.as_view(), name="compare"),
    path(RUN + "compare/<int:other_id>/events/", scores_api.ChangedEvents.as_view(), name="changed-events"),
    path(CORPUS + "sweeps/", scores_api.Sweeps.as_view(), name="sweeps"),
    path("sweeps/<int:sweep_id>/", scores_api.OneSweep.as_view(), name="sweep"),
    path("sweeps/<int:sweep_id>/cancel/", scores_api.CancelSweep.as_view(), name="sweep-cancel"),
]
