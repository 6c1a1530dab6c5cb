"""The boxes that a command opens, whichever screen gives it."""

from retro.calc.boxes import Menu, OptionsBox
from retro.calc.deal_box import DealBox
from retro.calc.reading import Help
from retro.calc.screen import Screen
from retro.calc.table import Table
from retro.play.categories import CALC
from retro.play.session import Session


def box_for(command: str, screen: Screen, session: Session | None) -> Screen | None:
    shell = screen.shell
    match command:
        case "menu":
            table = screen if isinstance(screen, Table) else None
            on_table = bool(session and session.file.text)
            return Menu(shell, table, shell.games.count_unfinished(CALC) > on_table)
        case "statistics":
            from retro.calc.statistics import StatisticsBox

            return StatisticsBox(shell)
        case "daily":
            from retro.calc.daily import DailyBox

            return DailyBox(shell)
        case "school" if not shell.options["as-manual"]:
            from retro.calc.school import SchoolBox

            beneath = screen.table if isinstance(screen, Menu) else None
            return SchoolBox(shell, beneath if isinstance(beneath, Table) else None)
        case "share" if session and session.begun and session.match.turn is None:
            from retro.calc.share import ShareBox

            return ShareBox(shell, session)
        case "help":
            return Help(shell)
        case "deal":
            return DealBox(shell)
        case "options":
            return OptionsBox(shell)
    return None
