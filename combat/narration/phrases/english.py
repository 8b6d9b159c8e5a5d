"""The English sentences of a blow."""

# By sex. The last is for a beast whose sex is not given.
PRONOUNS = {"male": {"his": "his"}, "female": {"his": "her"}, "": {"his": "their"}, "beast": {"his": "its"}}
FIST, BITE, HIDE, ARMOUR = "fist", "bite", "hide", "armour"

OPENINGS = {
    "edged": (
        "{who} swings {his} {weapon} in a flat arc",
        "{who} steps in with a backhand cut",
        "{who} brings {his} {weapon} down from the shoulder",
        "{who} slashes upward from a low guard",
        "{who} circles, then lashes out with {his} {weapon}",
    ),
    "piercing": (
        "{who} drives {his} {weapon} forward",
        "{who} jabs, quick as a snake",
        "{who} levels {his} {weapon} and thrusts",
        "{who} stabs upward from the hip",
        "{who} measures the distance, and {his} {weapon} darts out",
    ),
    "blunt": (
        "{who} whirls {his} {weapon} overhead",
        "{who} swings from the hips with a grunt",
        "{who} hefts {his} {weapon} and lets it fall",
        "{who} wades in, {his} {weapon} humming",
        "{who} sweeps {his} {weapon} round like a gate",
    ),
    "shield": (
        "{who} rams forward with {his} {weapon}",
        "{who} swings the rim of {his} {weapon}",
        "{who} puts a shoulder behind {his} {weapon}",
        "{who} punches out with {his} {weapon}",
        "{who} barges in behind {his} {weapon}",
    ),
    "beast": (
        "{who} springs",
        "{who} charges with {his} head low",
        "{who} prowls in a tight circle, then rushes in",
        "{who} gathers {his} haunches and leaps",
        "{who} comes on in a storm of dust",
    ),
    "unarmed": (
        "{who} snaps out a straight punch",
        "{who} closes in with a short hook",
        "{who} drops {his} weight and strikes",
        "{who} comes in from the side, elbow first",
        "{who} pivots and lashes out",
    ),
    "grapple": (
        "{who} ducks in to take hold",
        "{who} reaches out with open hands",
        "{who} crowds in for a grip",
        "{who} snatches at a wrist",
        "{who} dives in to wrestle",
    ),
    "unknown": (
        "{who} presses the attack",
        "{who} follows through",
        "{who} keeps coming",
    ),
    "continued": ("{who}'s {weapon} comes on", "{who} follows through with {his} {weapon}"),
    "special": (
        "{who} sees an opening and sends {his} {weapon} through it",
        "{who} changes line at the last instant",
        "{who} strikes on the half-beat, beautifully timed",
    ),
    "critical": (
        "{who} finds the perfect moment, {his} {weapon} a blur",
        "{who} makes the stroke of a lifetime",
        "{who} moves faster than the eye can follow",
    ),
    "counterblow": (
        "{who} strikes straight back",
        "{who} answers in the same breath",
        "{who} turns defence into attack",
    ),
    "heavy_blow": (
        "{who} puts all {his} weight behind {his} {weapon}",
        "{who} roars and strikes with everything",
        "{who} winds up for one tremendous blow",
    ),
    "feint": (
        "{who} threatens high and strikes low",
        "{who} glances left and attacks on the right",
        "{who} sells a false stroke before the true one",
    ),
    "lunge": (
        "{who} lunges at full stretch, guard forgotten",
        "{who} dives in behind {his} {weapon}",
        "{who} stakes everything on one long step",
    ),
    "guarded_blow": (
        "{who} strikes from behind a tight guard",
        "{who} risks only a short, wary blow",
        "{who} probes with {his} {weapon}, giving nothing away",
    ),
    "seek_the_gap": (
        "{who} goes for a gap in the armour",
        "{who} sends {his} {weapon} searching for a seam",
        "{who} waits for a strap to shift, and strikes there",
    ),
    "sweep": (
        "{who} drops low and sweeps with {his} {weapon}",
        "{who} hooks at the ankles",
        "{who} scythes in at knee height",
    ),
    "disarm": (
        "{who} strikes to knock the weapon loose",
        "{who} beats hard with {his} {weapon} to break the grip",
        "{who} attacks with a twist meant to disarm",
    ),
    "aim": (
        "{who} picks {his} mark with care",
        "{who} takes aim with {his} {weapon}",
        "{who} has eyes for one spot alone",
    ),
}
OUTCOMES = {
    "miss": (
        ", but {foe} is already out of reach",
        ", and finds only air where {foe} stood",
        ", a hand's breadth short of {foe}",
        ", so wide that {foe} need not stir",
        ", but misjudges the distance to {foe}",
        ", and {foe} feels only the wind of it",
        ", but {foe} saw it coming long before",
        ", a heartbeat too late to trouble {foe}",
    ),
    "fumble": (
        ", and it goes horribly wrong",
        ", but {his} foot turns at the worst moment",
        ", and bungles it before {foe}'s eyes",
        ", but overreaches wildly",
    ),
    "incoming": (
        ", and {foe} has an instant to answer",
        ", straight at {foe}",
        ", and it is on its way to {foe}",
        ", true and fast toward {foe}",
    ),
    "dodged": (
        ", but {foe} slips aside",
        ", and {foe} ducks under it",
        ", but {foe} skips back just in time",
        ", and {foe} twists out of its path",
        ", but {foe} sways clear",
        ", and {foe} rolls away from it",
        ", but {foe} is gone in one light step",
    ),
    "parried": (
        ", but {foe} turns it with {foe_his} {guard}",
        ", and it jars against {foe}'s {guard}",
        ", but {foe}'s {guard} is there to meet it",
        ", and {foe} beats it aside with {foe_his} {guard}",
        ", but it skids off {foe}'s {guard}",
        ", and {foe} catches it squarely on {foe_his} {guard}",
        ", but {foe} has {foe_his} {guard} up in time",
    ),
    "caught": (
        ", but {foe} stops it dead, bare-handed",
        ", and {foe} brushes it aside with an open palm",
        ", but {foe}'s forearm is there first",
        ", and {foe} smothers it at the wrist",
    ),
    "held_off": (
        ", and {foe}'s {guard} only just holds",
        ", and {foe} staggers behind {foe_his} {guard}, unhurt",
        ", and {foe}'s {guard} shudders but stops it",
    ),
    "great_dodge": (
        ", yet {foe} escapes it by a hair",
        ", and somehow {foe} is not there",
        ", yet {foe} bends like a reed and lets it pass",
    ),
    "great_parry": (
        ", yet {foe} reads it and slams it away with {foe_his} {guard}",
        ", and it takes all {foe}'s skill to get {foe_his} {guard} in the way",
        ", yet {foe}'s {guard} finds it an inch from home",
    ),
    "matched": (
        ", and {foe} answers perfection with perfection: neither will forget it",
        ", and {foe} meets the killing stroke with the defence of a lifetime",
        ", and for one breath {foe} is every bit {his} equal",
    ),
    "through": (
        ", and gets past {foe}'s defence",
        ", and {foe} is too slow",
        ", and {foe} cannot keep it out",
    ),
    "landed": (
        ", and finds {foe}'s {place}",
        ", and reaches {foe}'s {place}",
        ", and catches {foe} on the {place}",
    ),
    "armour": (
        ", but it glances off the {armour} on {foe}'s {place}",
        ", and finds {foe}'s {place}, where the {armour} takes it all",
        ", but the {armour} over {foe}'s {place} holds",
        ", and thumps {foe}'s {place} without piercing the {armour}",
    ),
    "spent": (
        ", but reaches {foe}'s {place} with its force spent",
        ", and barely taps {foe}'s {place}",
        ", but does no more than brush {foe}'s {place}",
    ),
    "graze": (
        ", and grazes {foe}'s {place}",
        ", and leaves a red mark on {foe}'s {place}",
        ", and just clips {foe}'s {place}",
    ),
    "edged": (
        ", and the edge bites into {foe}'s {place}",
        ", and opens a gash in {foe}'s {place}",
        ", and draws blood from {foe}'s {place}",
        ", and slices across {foe}'s {place}",
    ),
    "heavy_edged": (
        ", and cleaves deep into {foe}'s {place}",
        ", and lays {foe}'s {place} open to the bone",
        ", and hews into {foe}'s {place} in a spray of red",
    ),
    "piercing": (
        ", and the point sinks into {foe}'s {place}",
        ", and punctures {foe}'s {place}",
        ", and the tip comes back red from {foe}'s {place}",
        ", and pricks deep into {foe}'s {place}",
    ),
    "heavy_piercing": (
        ", and runs {foe} through the {place}",
        ", and buries the point in {foe}'s {place}",
        ", and skewers {foe}'s {place}",
    ),
    "blunt": (
        ", and it thuds into {foe}'s {place}",
        ", and batters {foe}'s {place}",
        ", and lands hard on {foe}'s {place}",
        ", and {foe} takes it full on the {place}",
    ),
    "heavy_blunt": (
        ", and crushes {foe}'s {place}",
        ", and something cracks in {foe}'s {place}",
        ", and it hits {foe}'s {place} like a falling beam",
    ),
    "beast": (
        ", and {his} {weapon} tears into {foe}'s {place}",
        ", and mauls {foe}'s {place}",
        ", and rips at {foe}'s {place}",
        ", and {his} {weapon} leaves {foe}'s {place} bloody",
    ),
    "heavy_beast": (
        ", and savages {foe}'s {place}",
        ", and {his} {weapon} goes deep into {foe}'s {place}",
        ", and rends {foe}'s {place} wide open",
    ),
}
FALLS = {
    "unconscious": (
        "; {foe} sways, and drops senseless",
        "; {foe}'s knees give way, and the light goes out",
    ),
    "coma": (
        "; {foe} falls and lies still, barely breathing",
        "; {foe} goes down and does not wake",
    ),
    "dead": (
        "; {foe} is dead before reaching the ground",
        "; {foe} falls, never to rise again",
    ),
}
