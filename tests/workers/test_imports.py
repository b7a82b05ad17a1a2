import subprocess
import sys

JOBS = "bot.cli, bot.warm_up, bot.odds.adviser, bot.cards.journal.files"


def test_the_odds_pictures_and_journal_files_load_neither_sql_nor_discord():
    """Each of those would add some 20 MB to every worker."""
    check = f"import sys, {JOBS}; sys.exit(' '.join({{'sqlalchemy', 'discord'}} & set(sys.modules)) or 0)"
    subprocess.run([sys.executable, "-c", check], check=True)
