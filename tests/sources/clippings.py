"""A folder of made-up articles about three incidents, and two about none."""

PAGE = """<!doctype html><html><head><title>{title}</title><link rel="canonical" href="{link}">
<meta property="article:published_time" content="{time}"></head><body><nav><a href="/">Home</a></nav>
<article><h1>{title}</h1>{body}</article><footer>All rights reserved</footer></body></html>"""


def page(title, link, time, *paragraphs):
    return PAGE.format(title=title, link=link, time=time, body="".join(f"<p>{one}</p>" for one in paragraphs))


ARTICLES = {
    "bus-herald.html": page(
        "Bus plunges into gorge near Pokhara, killing 12",
        "https://www.herald.example/nepal/bus",
        "2024-03-05T09:30:00+00:00",
        "At least 12 people were killed and 20 injured when a passenger bus fell into a gorge near Pokhara, "
        "Nepal, on Tuesday, police said.",
        "The bus was on its way to Kathmandu when the driver lost control on a bend. Rescuers used ropes to "
        "reach the wreck, and the injured were taken to a hospital in Pokhara.",
    ),
    "bus-courier.txt": "Twelve dead as bus falls into gorge in Nepal\nSource: The Courier\n"
    "Published: 5 March 2024 11:00\n\nA crowded bus skidded off a mountain road near Pokhara on Tuesday and "
    "fell into a gorge, killing 12 people and injuring 20, officials in Nepal said.\n\n"
    "Police are looking into whether the brakes of the bus had failed.\n",
    "bus-wire.txt": "https://wire.example/2024/03/06/nepal-bus\n\n"
    "Nepal orders inquiry into Pokhara bus crash that killed 12\n\nNepal's government ordered an inquiry on "
    "Wednesday into the crash of a bus that fell into a gorge near Pokhara and killed 12 passengers.\n",
    "fire-herald.html": page(
        "Fire at Dhaka garment factory kills seven workers",
        "https://www.herald.example/bangladesh/fire",
        "2024-03-12T06:00:00+00:00",
        "A fire swept through a garment factory in Dhaka, Bangladesh, on Monday night and killed seven "
        "workers, the fire service said.",
        "Firefighters needed four hours to put out the blaze, which is thought to have begun with a short "
        "circuit in a store room on the second floor.",
    ),
    "2024-03-14-fire.txt": "Owner held over Dhaka garment factory fire that killed seven\n\nPolice in "
    "Bangladesh have arrested the owner of the garment factory in Dhaka where a fire killed seven workers on "
    "Monday. Survivors say that the exits were locked when the blaze broke out.\n",
    "2024-03-20-landslide.txt": "Landslide kills three in Medellin\n\nThree people died when a landslide "
    "buried two houses in Medellin, Colombia, after a night of heavy rain, the mayor's office said.\n",
    "2024-03-05-library.txt": "Council approves new library\n\nThe city council of Leeds voted on Tuesday to "
    "build a library beside the station. It is to open in two years.\n",
    "2024-03-12-chess.txt": "Teenager wins national chess title\n\nA schoolgirl from Oslo won the national "
    "chess championship on Sunday with a draw in the last round.\n",
}


def write_articles(folder, articles=ARTICLES):
    for name, text in articles.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder
