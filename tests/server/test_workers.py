import asyncio

from batch import calls

from rubricate import Document
from rubricate.server.workers import Workers


def test_a_crash_in_a_batch_costs_one_document():
    workers = Workers([], jobs=1, seconds=60)
    documents = [Document(call, source=f"{n}.pdf") for n, call in enumerate(["chatter", "crash", "chatter"])]
    with workers.pool:
        outcomes = asyncio.run(workers.run(calls.obey, documents))
    assert [outcome[1].partition(" (")[0] for outcome in outcomes] == [
        "answer",
        "1.pdf: the worker process crashed",
        "answer",
    ]
