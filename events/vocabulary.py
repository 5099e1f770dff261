"""Every event that an entry may hold. All game systems share them."""

from . import combatants, conditions, deeds, items, shields, turns, working

AnyEvent = (
    combatants.Joined
    | combatants.Left
    | combatants.Returned
    | combatants.Renamed
    | combatants.SideChanged
    | combatants.Hidden
    | combatants.Revealed
    | combatants.StatSet
    | combatants.PoolSet
    | combatants.Wounded
    | combatants.Unharmed
    | combatants.Tired
    | combatants.Healed
    | combatants.GrievouslyInjured
    | combatants.ArmourSet
    | combatants.ArmourDamaged
    | conditions.Staggered
    | conditions.KnockedProne
    | conditions.Stunned
    | conditions.FellUnconscious
    | conditions.Died
    | conditions.ConditionGained
    | conditions.ConditionEnded
    | deeds.Attacked
    | deeds.Reacted
    | deeds.RecoveryAttempted
    | deeds.SpellCast
    | deeds.Pushed
    | deeds.PassOwed
    | deeds.FreeStrikeWon
    | deeds.Noted
    | deeds.RulingChanged
    | deeds.EquipmentDefined
    | items.ItemSet
    | items.ItemReadied
    | items.ItemStowed
    | items.ItemDropped
    | items.ItemTaken
    | items.WeaponBroken
    | shields.BlockAttempted
    | shields.BlockSpent
    | shields.ShieldStruck
    | shields.DurabilityLost
    | shields.ShieldBroken
    | shields.ShieldMended
    | turns.RoundStarted
    | turns.OrderFixed
    | turns.TurnsKept
    | turns.TurnStarted
    | turns.TurnDelayed
    | turns.TurnResumed
    | turns.TurnEnded
    | turns.ActionsSpent
    | turns.ActionsLost
    | turns.ReactionSpent
    | working.Rolled
    | working.Reckoned
    | working.Banded
    | working.Checked
    | working.ArmourStruck
    | working.RulingApplied
    | working.Remarked
    | working.Cautioned
    | working.Warned
    | working.RuleWaived
    | working.Overruled
    | working.FellAway
)
