"""What a game in play says about announcing."""

from play.game.display.cast import Viewer
from play.sitting.sitting import Sitting
from play.sitting.snapshot import Phase
from rulebook.display import bets
from rulebook.engine.odds import odds_for


def about_the_bet(sitting: Sitting, viewer: Viewer, hints: bool) -> str:
    """The stakes and any odds beforehand, and the judgement afterwards."""
    table, chance = sitting.table, sitting.at.chance
    if sitting.phase is Phase.RACE:  # To speak now of a bet let pass would point to the call.
        if not (table.turn in viewer.seats and (bet := sitting.game.bet(table, table.turn))):
            return ""
        odds = odds_for(sitting.game, table, sitting.at.memory) if hints else None
        return bets.offer(bet, table, odds)
    if not (chance and chance.notable):
        return ""
    own = chance.seat in viewer.seats
    spoken = any(voice.verb == chance.odds.bet.verb for voice in sitting.so_far.voices)
    rued = own and hints and not table.seat(chance.seat).out
    told = spoken and (own or hints) if chance.announced else rued
    return f"{bets.judgement(chance)}. {bets.grounds(chance, viewer.names)}" if told else ""
