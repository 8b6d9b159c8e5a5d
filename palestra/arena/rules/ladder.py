"""The ten rungs: who waits on each, what they say, and what they teach.

`make bench` checks the numbers. A changed fighter is made afresh on every site when he is next faced.
"""

from msgspec import Struct

from palestra.arena.rules.fighters import GearKeys, LadderFighter
from warriors.rules.beasts import BEASTS
from warriors.rules.words import Words


class Rung(Struct, frozen=True, kw_only=True):
    """`greeting` opens a bout. It ends on `beaten` if the player wins, and otherwise on `unbeaten`."""

    number: int
    fighters: tuple[LadderFighter, ...]
    name: Words
    story: Words
    greeting: Words
    beaten: Words
    unbeaten: Words
    lesson: Words
    title: Words | None = None


LADDER = (
    Rung(
        number=1,
        fighters=(
            LadderFighter(
                "Tito",
                ("male", 22),
                "plain",
                (16, 9, 14, 9, 9, 9, 10),
                48,
                32,
                GearKeys("light_mace", "", "padding"),
            ),
        ),
        name=Words("Tito the Baker", "Tito el Panadero"),
        story=Words(
            "He fights on market days to pay off a new oven. He knows one blow, and he learned it on dough.",
            "Pelea los días de mercado para pagar un horno nuevo. Sabe un solo golpe, y lo aprendió "
            "amasando.",
        ),
        greeting=Words(
            "“Let's be quick, eh? I have forty loaves rising.”",
            "«Vamos rapidito, ¿eh? Que tengo cuarenta hogazas fermentando».",
        ),
        beaten=Words(
            "“Well struck. Come by the shop: the burnt ones are free.”",
            "«Bien dado. Pásate por la tahona, que las quemadas las regalo».",
        ),
        unbeaten=Words(
            "“Don't take it to heart. Nobody's first loaf rises.”",
            "«No te lo tomes a mal. A nadie le sube el primer pan».",
        ),
        lesson=Words(
            "You choose the blow, and your warrior parries unasked. Try a Sweep: whoever is getting up is "
            "not hitting you.",
            "Tú eliges el golpe; parar es cosa de tu guerrero. Prueba un Barrido: quien se está levantando "
            "no te pega.",
        ),
        title=Words("First Blood", "Primera sangre"),
    ),
    Rung(
        number=2,
        fighters=(
            LadderFighter(
                "Vesna",
                ("female", 14),
                "reckless",
                (13, 12, 12, 13, 10, 10, 12),
                25,
                34,
                GearKeys("battle_axe", "", "hard_leather"),
            ),
        ),
        name=Words("Vesna the Gale", "Vesna la Galerna"),
        story=Words(
            "A raider who burned her own ship to keep warm. She was given a shield once, and threw it at "
            "someone.",
            "Una pirata que quemó su propio barco para entrar en calor. Una vez le dieron un escudo, y se "
            "lo tiró a alguien.",
        ),
        greeting=Words(
            "“Guard? Guards are for people with something to lose!”",
            "«¿Cubrirme? ¡Que se cubra quien tenga algo que perder!».",
        ),
        beaten=Words(
            "“Ha! I never saw it coming. I never do.”", "«¡Ja! Ni lo he visto venir. Como siempre»."
        ),
        unbeaten=Words(
            "“Up you get. You stood there thinking, I saw you.”",
            "«Venga, arriba. Te has parado a pensar, que te he visto».",
        ),
        lesson=Words(
            "When she lunges, her guard stays open until her next turn. Strike then, or sweep her legs "
            "before the axe comes round.",
            "Cuando se tira a fondo, queda al descubierto hasta su siguiente turno. Pega entonces, o "
            "bárrele las piernas antes de que vuelva el hacha.",
        ),
    ),
    Rung(
        number=3,
        fighters=(
            LadderFighter(
                "Umbra",
                ("wolf", 9),
                "plain",
                (16, 20, 17, 17, 5, 15, 10),
                94,
                34,
                nature=BEASTS["wolf"].nature,
            ),
        ),
        name=Words("Umbra, the grey wolf", "Umbra, el lobo gris"),
        story=Words(
            "He walked into the trap, ate the bait, and waited for the trapper. The keepers feed him with a "
            "long pole.",
            "Entró en la trampa, se comió el cebo y se quedó esperando al trampero. Le echan de comer con "
            "pértiga.",
        ),
        greeting=Words(
            "The gate rises. Nothing comes out. Then you see that he is already behind you.",
            "Sube la reja y no sale nada. Entonces adviertes que ya lo tienes a la espalda.",
        ),
        beaten=Words(
            "The howling in the cages stops. Tonight they will know your step.",
            "En las jaulas cesan los aullidos. Esta noche reconocerán tus pasos.",
        ),
        unbeaten=Words(
            "He sniffs you, sneezes, and trots back to his cage.",
            "Te olisquea, estornuda y vuelve al trote a su jaula.",
        ),
        lesson=Words(
            "A beast bites first, and cannot be disarmed. But his hide is thin: keep him off his feet, or "
            "strike from behind your guard.",
            "Una fiera muerde primero, y no hay quien la desarme. Pero su pellejo es fino: no le dejes "
            "ponerse en pie, o golpea sin abandonar la guardia.",
        ),
        title=Words("Wolfsbane", "Espantalobos"),
    ),
    Rung(
        number=4,
        fighters=(
            LadderFighter(
                "Dacio",
                ("male", 15),
                "wary",
                (13, 12, 13, 10, 12, 12, 9),
                48,
                56,
                GearKeys("short_spear", "large_shield", "hard_leather"),
            ),
        ),
        name=Words("Dacio the Wall", "Dacio el Muro"),
        story=Words(
            "Twenty-five years in the front rank, and not a scar. His own wife knows him mostly by his "
            "shield.",
            "Veinticinco años en primera fila y ni un rasguño. Su propia mujer lo conoce más que nada por "
            "el escudo.",
        ),
        greeting=Words("“Take your time. I am paid by the day.”", "«Sin prisa, que yo cobro por jornada»."),
        beaten=Words("“You looked left. That was a lie.”", "«Has mirado a la izquierda. Y era mentira»."),
        unbeaten=Words(
            "“You knocked and knocked. It is not a door.”", "«Mucho has llamado. Pero esto no es una puerta»."
        ),
        lesson=Words(
            "His shield stops most honest blows. A Feint lands less often, but is much harder to parry.",
            "Su escudo detiene casi todo golpe franco. Una Finta acierta menos, pero cuesta mucho más "
            "pararla.",
        ),
    ),
    Rung(
        number=5,
        fighters=(
            LadderFighter(
                "Milo",
                ("male", 49),
                "best",
                (14, 14, 16, 10, 10, 10, 9),
                30,
                36,
                GearKeys(style="bear"),
                {"grapple": 75, "martial_arts": 90, "brawl_attack": 20, "brawl_parry": 30},
            ),
        ),
        name=Words("Milo the Ox", "Milo el Buey"),
        story=Words(
            "A wrestler, and the gentlest man in the barracks. He apologises while he folds you.",
            "Luchador, y el hombre más tierno de los barracones. Te pide perdón mientras te dobla.",
        ),
        greeting=Words(
            "“Come here, little one. Give Milo a hug.”", "«Ven aquí, criatura. Dale un abrazo a Milo»."
        ),
        beaten=Words("“Nobody wants to be held any more.”", "«Ya nadie se deja abrazar»."),
        unbeaten=Words(
            "“Sorry. Sorry. That bends back, I promise.”",
            "«Perdona, perdona. Eso vuelve a su sitio, ya verás».",
        ),
        lesson=Words(
            "A parry only gives him something to hold, and three rounds pinned lose the bout. Sweep him "
            "before he closes, and break free if he pins you.",
            "Parar solo le da algo que agarrar, y tres asaltos inmovilizado son una derrota. Bárrelo antes "
            "de que se arrime, y libérate si te inmoviliza.",
        ),
    ),
    Rung(
        number=6,
        fighters=(
            LadderFighter(
                "Gundemar",
                ("male", 26),
                "best",
                (17, 16, 17, 10, 10, 9, 9),
                97,
                61,
                GearKeys("great_axe", "", "plate"),
            ),
        ),
        name=Words("Gundemar the Anvil", "Gundemar el Yunque"),
        story=Words(
            "A smith who made a suit of plate for a lord who never paid. He has worn it ever since, out of "
            "spite.",
            "Un herrero que forjó una coraza para un señor que nunca se la pagó. Desde entonces no se la "
            "quita, por despecho.",
        ),
        greeting=Words(
            "“Hit it anywhere you like. It is guaranteed.”", "«Pega donde quieras, que tiene garantía»."
        ),
        beaten=Words(
            "“The armpit. I knew I had skimped on the armpit.”",
            "«El sobaco. Ya sabía yo que escatimé en el sobaco».",
        ),
        unbeaten=Words("“Not a dent. Tell your friends.”", "«Ni una abolladura. Ve contándolo por ahí»."),
        lesson=Words(
            "Plate takes 8 points off every blow. Seek the gap: it is harder to land, and ignores his "
            "armour.",
            "La coraza resta 8 puntos a cada golpe. Busca el hueco: cuesta más acertar, pero su armadura no "
            "cuenta.",
        ),
        title=Words("Anvil-Breaker", "Quiebrayunques"),
    ),
    Rung(
        number=7,
        fighters=(
            LadderFighter(
                "Ila",
                ("female", 38),
                "cunning",
                (14, 10, 11, 15, 12, 12, 12),
                63,
                41,
                GearKeys("long_spear", "", "soft_leather"),
            ),
            LadderFighter(
                "Ilo",
                ("male", 38),
                "reckless",
                (17, 15, 16, 11, 10, 10, 12),
                48,
                36,
                GearKeys("heavy_mace", "", "soft_leather"),
            ),
        ),
        name=Words("Ila and Ilo, the Magpies", "Ila e Ilo, las Urracas"),
        story=Words(
            "Twins, and cutpurses, serving one sentence between them. She has the ideas, and he has the "
            "mace.",
            "Mellizos y rateros, cumplen una sola condena a medias. Ella pone las ideas, y él, la maza.",
        ),
        greeting=Words(
            "“Two against one is hardly…” “…fair. We know.”",
            "«Dos contra uno no es muy…». «…justo. Ya lo sabemos».",
        ),
        beaten=Words(
            "“This is your fault.” “It was your plan!”", "«La culpa es tuya». «¡Si el plan era tuyo!»."
        ),
        unbeaten=Words(
            "“No hard feelings.” “And no purse, either.”", "«Te vas sin rencor, ¿verdad?». «Y sin bolsa»."
        ),
        lesson=Words(
            "Two foes strike twice a round. Fell the frailer one first; a Guarded blow helps against both.",
            "Dos rivales pegan dos veces por asalto. Tumba primero al más frágil; un Golpe cubierto te "
            "protege de los dos.",
        ),
    ),
    Rung(
        number=8,
        fighters=(
            LadderFighter(
                "Sabra",
                ("female", 1),
                "cunning",
                (17, 18, 16, 16, 15, 14, 13),
                83,
                69,
                GearKeys("trident", "", "soft_leather"),
            ),
        ),
        name=Words("Sabra the Eel", "Sabra la Anguila"),
        story=Words(
            "She fished the delta until the fish grew dull. She has never told the truth, even with a "
            "trident.",
            "Pescaba en el delta hasta que los peces la aburrieron. Jamás ha dicho una verdad, ni con el "
            "tridente.",
        ),
        greeting=Words("“Your sandal is undone.”", "«Llevas la sandalia desatada»."),
        beaten=Words("“I let you win.” She did not.", "«Me he dejado ganar». Mentira."),
        unbeaten=Words("“You nearly had me.” You did not.", "«Por poco me ganas». Mentira."),
        lesson=Words(
            "She feints, as you have learned to, and a shield alone is not enough. A Guarded blow gives you "
            "back most of what her feint takes.",
            "Finta, igual que has aprendido tú, y con el escudo no basta. Un Golpe cubierto te devuelve "
            "casi todo lo que su finta te quita.",
        ),
    ),
    Rung(
        number=9,
        fighters=(
            LadderFighter(
                "Lian",
                ("female", 35),
                "best",
                (13, 18, 12, 18, 16, 16, 12),
                40,
                94,
                GearKeys(armour="hard_leather", style="mantis"),
                {"brawl_attack": 105, "brawl_parry": 80, "martial_arts": 130, "grapple": 98},
            ),
        ),
        name=Words("Mother Lian", "La madre Lian"),
        story=Words(
            "An abbess of seventy, here to mend her temple's roof. She has asked that nobody bet against "
            "her: it feels like stealing.",
            "Abadesa, setenta años, y un tejado del templo por arreglar. Ruega que nadie apueste en su "
            "contra: le parece un robo.",
        ),
        greeting=Words(
            "“Have you eaten? Good. We may begin.”", "«¿Has comido? Bien. Entonces podemos empezar»."
        ),
        beaten=Words(
            "“At last. I was afraid I had nothing left to learn.”",
            "«Por fin. Temía que ya no me quedara nada que aprender».",
        ),
        unbeaten=Words(
            "“Your feet were shouting. Come back when they whisper.”",
            "«Tus pies iban gritando. Vuelve cuando susurren».",
        ),
        lesson=Words(
            "She seizes whatever you parry with, and throws you. Trading blows is hopeless: Sweep her, and "
            "keep sweeping, for she seizes nothing while she gets up.",
            "Agarra aquello con lo que pares y te arroja por los aires. A golpes no la vencerás: bárrela "
            "una y otra vez, que mientras se levanta no agarra nada.",
        ),
    ),
    Rung(
        number=10,
        fighters=(
            LadderFighter(
                "Aurelia",
                ("female", 7),
                "best",
                (18, 19, 15, 17, 15, 15, 14),
                101,
                76,
                GearKeys("bastard_sword", "buckler", "hard_leather"),
            ),
        ),
        name=Words("Aurelia the Unbeaten", "Aurelia la Invicta"),
        story=Words(
            "Three times they gave her the wooden sword of freedom, and three times she used it for "
            "kindling. She has watched every one of your bouts.",
            "Tres veces le dieron la espada de madera de los libertos, y tres veces la echó a la lumbre. No "
            "se ha perdido ni uno de tus combates.",
        ),
        greeting=Words(
            "“I began with the baker too. Show me what the rest have taught you.”",
            "«Yo también empecé por el panadero. A ver qué te han enseñado los demás».",
        ),
        beaten=Words(
            "“So that is how it feels. Take the laurel. It itches.”",
            "«Conque esto es lo que se siente. Toma el laurel. Pica».",
        ),
        unbeaten=Words(
            "“Closer than most. I shall be here.”", "«Has llegado más lejos que la mayoría. Aquí te espero»."
        ),
        lesson=Words(
            "She makes the best choice every turn. Come rested, read the odds, and do the same.",
            "Elige lo mejor en cada turno. Llega sin heridas, mira las probabilidades y haz tú lo mismo.",
        ),
        title=Words("Laurel of the Arena", "Laurel de la arena"),
    ),
)
TOP = len(LADDER)
