"""Writes the invented invoices of docs/tutorial.md into the current folder."""

import csv
import json
import random
from datetime import date, timedelta
from html import escape
from pathlib import Path

import rubricate

STEMS = ["Alder", "Birch", "Corvid", "Dunmoor", "Ember", "Ferrolux", "Gannet", "Heron", "Ingot", "Juniper", "Kestrel"]
STEMS += ["Lantern", "Marlow", "Norvale", "Oakum", "Pennant", "Quill", "Rowan", "Sable", "Tidewater", "Umber", "Vesper"]
TRADES = ["Paper Ltd", "Freight GmbH", "& Sons", "Tools Inc", "Printing Co", "Supplies"]
GOODS = ["Black ink", "Copy paper", "Delivery", "Shelf brackets", "Toner", "Packing tape", "Cleaning"]
DATES = ["%d %B %Y", "%b %d, %Y", "%Y-%m-%d", "%d.%m.%Y"]
LAYOUTS = [
    "{vendor}\n12 Mill Lane\nINVOICE {number}\nDate: {date}\nDue: {due}\nBill to: {buyer}\n{items}\nTotal\t{total}",
    "Tax invoice\nNo. {number} of {date}\nFrom: {vendor}\nTo: {buyer}\n{items}\nAmount due: {total}\nPay by {due}",
    "{buyer}\nAccounts\nInvoice number\t{number}\nIssued\t{date}\n{items}\nPay {total} to {vendor} by {due}",
]


def invent(path: Path, chance: random.Random) -> tuple[dict[str, str], dict[str, object]]:
    """Write one invoice. Returns its values as they are printed, and as a register would hold them."""
    vendor, buyer = (f"{stem} {chance.choice(TRADES)}" for stem in chance.sample(STEMS, 2))
    day, spelling = date(2025, 1, 1) + timedelta(chance.randrange(600)), chance.choice(DATES)
    prices = {good: chance.randrange(500, 90_000) / 100 for good in chance.sample(GOODS, chance.randint(2, 5))}
    number, total = (
        f"{chance.choice(['INV-', 'A', '25/'])}{chance.randrange(1000, 9999)}",
        round(sum(prices.values()), 2),
    )
    printed = {"vendor": vendor, "number": number, "date": day.strftime(spelling), "total": f"{total:,.2f}"}
    items = "\n".join(f"{good}\t{price:.2f}" for good, price in prices.items())
    text = chance.choice(LAYOUTS).format(
        **printed, buyer=buyer, items=items, due=(day + timedelta(30)).strftime(spelling)
    )
    rows = "".join("<tr><td>" + escape(line).replace("\t", "<td>") for line in text.split("\n"))
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"<!doctype html><meta charset=utf-8><table>{rows}</table>", "utf-8")
    return printed, {"file": path.name, "vendor": vendor, "number": number, "date": day.isoformat(), "total": total}


def task(path: Path, printed: dict[str, str]) -> dict[str, object]:
    """The invoice as Label Studio exports it once it has been labelled."""
    text = rubricate.read(path).text
    places = [(text.index(value), len(value), label) for label, value in printed.items()]
    values = [{"start": start, "end": start + size, "labels": [label]} for start, size, label in places]
    return {"data": {"text": text}, "annotations": [{"result": [{"type": "labels", "value": v} for v in values]}]}


def main() -> None:
    chance = random.Random(1)
    for folder, count, table in (("invoices", 30, "register.csv"), ("new", 10, "new-answers.csv")):
        made = {path: invent(path, chance) for path in (Path(folder, f"{i:03}.html") for i in range(1, count + 1))}
        with Path(table).open("w", newline="", encoding="utf-8") as file:
            rows = csv.DictWriter(file, ["file", "vendor", "number", "date", "total"])
            rows.writeheader()
            rows.writerows(row for _, row in made.values())
        if folder == "invoices":
            Path("export.json").write_text(json.dumps([task(path, printed) for path, (printed, _) in made.items()]))


if __name__ == "__main__":
    main()
