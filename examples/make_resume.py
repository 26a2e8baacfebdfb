"""Writes resume.pdf, the résumé of an invented person: `python -m examples.make_resume`."""

import os
from pathlib import Path

from training.resume.blocks import Block, Paragraph
from training.resume.pdf import write_pdf


def heading(text: str) -> Block:
    return Paragraph(text, 12, bold=True, space=14)


def entry(first: str, second: str, *duties: str) -> list[Block]:
    head = [Paragraph(first, 10.5, bold=True, space=6, right_tab=True), Paragraph(second, 10.5)]
    return head + [Paragraph(duty, 10.5, bullet="•") for duty in duties]


RESUME = [
    Paragraph("Asha Rao", 24, bold=True),
    Paragraph("Senior Data Engineer", 13),
    Paragraph("Pune, Maharashtra | +91 98765 43210 | asha.rao@example.org | github.com/asharao-example", 10, space=4),
    heading("SUMMARY"),
    Paragraph("Data engineer with nine years of building pipelines for retail and logistics companies.", 10.5),
    heading("WORK EXPERIENCE"),
    *entry(
        "Senior Data Engineer\tMar 2020 – Present",
        "Quillworks Technologies Ltd, Pune",
        "Led the move of 300 nightly jobs to Airflow, which cut late reports by 80%.",
        "Mentored four engineers and ran the on-call rota.",
    ),
    *entry(
        "Software Engineer\tJul 2016 – Feb 2020",
        "Harbourline Logistics, Mumbai",
        "Built the service that tracks two million parcels a day.",
        "Halved the cost of the data warehouse by partitioning its largest tables.",
    ),
    heading("EDUCATION"),
    *entry("M.Tech in Computer Science\t2014 – 2016", "Norvale Institute of Technology, Bengaluru"),
    *entry("B.E. in Information Technology\t2010 – 2014", "Lakeside College of Engineering, Nagpur"),
    heading("SKILLS"),
    Paragraph("Python, SQL, Spark, Airflow, Kafka, PostgreSQL, Docker", 10.5),
    heading("LANGUAGES"),
    Paragraph("English (fluent), Marathi (native), Hindi (fluent)", 10.5),
]

if __name__ == "__main__":
    os.environ["SOURCE_DATE_EPOCH"] = "1751241600"  # the file's own date, 30 June 2025, which "Present" then means
    Path(__file__).with_name("resume.pdf").write_bytes(write_pdf(RESUME))
