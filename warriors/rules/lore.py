"""What is said of each of the nine styles. A campaign starts with these words, and may rewrite them."""

from warriors.rules.words import Words

LORE = {
    "crane": Words(
        "Poised on one foot, the Crane keeps every foe at the far end of a kick.",
        "Erguida sobre un pie, la Grulla mantiene al rival justo donde acaba su patada.",
    ),
    "snake": Words(
        "The Snake waits, then sinks its fingertips wherever the body is softest.",
        "La Serpiente espera, y luego hunde los dedos donde el cuerpo es más blando.",
    ),
    "tiger": Words(
        "The Tiger has no use for subtlety: its palm crushes and its claw tears.",
        "Al Tigre le sobran las sutilezas: su palma aplasta y su garra desgarra.",
    ),
    "leopard": Words(
        "By the time the Leopard is seen to move, it has already struck.",
        "Cuando se ve moverse al Leopardo, ya ha golpeado.",
    ),
    "dragon": Words(
        "The most revered of the nine coils round each attack and meets it with inner strength.",
        "El más venerado de los nueve se enrosca en cada ataque y le opone su fuerza interior.",
    ),
    "mantis": Words(
        "The Mantis allows no breath between blows, and shows no mercy to what it catches.",
        "La Mantis no da respiro entre golpe y golpe, ni se apiada de lo que atrapa.",
    ),
    "bear": Words(
        "The Bear gives no ground. Whoever comes within its arms is slowly crushed.",
        "El Oso no cede un paso. Quien cae entre sus brazos acaba estrujado.",
    ),
    "monkey": Words(
        "The Monkey rolls and capers until a stronger foe no longer knows where to aim.",
        "El Mono rueda y brinca hasta que un rival más fuerte ya no sabe adónde apuntar.",
    ),
    "eagle": Words(
        "A Crane that has tired of waiting, the Eagle falls on its prey feet first.",
        "El Águila es una Grulla harta de esperar: cae sobre su presa con los pies por delante.",
    ),
}
