from bot.workers import Worker


async def test_the_strip_goes_with_the_route_and_the_status_and_outlasts_a_page_turn(table):
    table.bot.service.workers.pictures = Worker()
    welcome = await table.do("party create")
    assert not (await table.do("party status")).files
    form = await table.press(welcome, "Set a route")
    cards = [await table.fill(form, legs="road 9 to 東京")]
    cards.append(await table.do("travel route", legs=", ".join(["road 9 to 東京"] * 90)))
    cards += [await table.do("party status"), await table.do("travel route")]
    await table.press(cards[-1], "Next")
    cards.append(table.latest())
    assert "2 of" in cards[-1]
    assert all("東京" in card.files[0].description for card in cards)
    assert not (await table.do("travel route", legs="clear")).files


async def test_the_card_is_sent_before_the_strip_is_drawn(table, monkeypatch):
    shown_meanwhile = []

    async def run(asker, job, *arguments):
        shown_meanwhile.append(table.latest())
        return job(*arguments)

    await table.party("Mira")
    table.bot.service.workers.pictures = Worker()
    monkeypatch.setattr(table.bot.service.workers.pictures, "run", run)
    card = await table.do("travel route", legs="road 9")
    assert shown_meanwhile[-1].text == card.text and not shown_meanwhile[-1].files and card.files


async def test_a_busy_worker_leaves_the_strip_out_without_a_word(table):
    table.bot.service.workers.pictures = Worker(places=0)
    await table.party("Mira")
    card = await table.do("travel route", legs="road 9")
    assert "9 miles" in card and not card.files and not table.result.followups


async def test_a_card_that_takes_the_place_of_another_does_not_keep_its_picture(table, worker_in_process):
    table.bot.service.workers.pictures = Worker()
    await table.party("Mira")
    await table.do("map create", blank=True)
    preview = await table.do("map create", blank=True)
    assert preview.picture == "map.png"
    cancelled = await table.press(preview, "Cancel")
    assert "Cancelled" in cancelled and not cancelled.files
