from docs.generator import PAGES, REFERENCE, text_of

for page in PAGES:
    (REFERENCE / page).write_text(text_of(page), encoding="utf-8", newline="\n")
