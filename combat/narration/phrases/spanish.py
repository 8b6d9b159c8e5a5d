"""The Spanish sentences of a blow. A weapon's gender is not known, so its name always follows `su`."""

# By sex. The last is for a beast whose sex is not given.
PRONOUNS = {"male": {"o": "o"}, "female": {"o": "a"}, "": {"o": "o"}, "beast": {"o": "o"}}
FIST, BITE, HIDE, ARMOUR = "puño", "dentadura", "el pellejo", "la armadura"

OPENINGS = {
    "edged": (
        "{who} tira un tajo con su {weapon}",
        "{who} avanza un paso y suelta un revés",
        "{who} descarga su {weapon} de arriba abajo",
        "{who} saca un corte desde la guardia baja",
        "{who} ronda un momento y hace silbar su {weapon}",
    ),
    "piercing": (
        "{who} tira una estocada con su {weapon}",
        "{who} pica, rápid{o} como una víbora|{who} pica como una víbora",
        "{who} enfila su {weapon} y arremete",
        "{who} busca de abajo arriba con la punta",
        "{who} mide la distancia y dispara su {weapon}",
    ),
    "blunt": (
        "{who} voltea su {weapon} sobre la cabeza",
        "{who} gruñe y golpea con toda la cadera",
        "{who} alza su {weapon} y deja caer el brazo",
        "{who} se abre paso haciendo zumbar su {weapon}",
        "{who} barre el aire con su {weapon}",
    ),
    "shield": (
        "{who} embiste con su {weapon}",
        "{who} golpea con el canto de su {weapon}",
        "{who} mete el hombro tras su {weapon}",
        "{who} suelta un empellón con su {weapon}",
        "{who} carga parapetad{o} tras su {weapon}|{who} carga tras su {weapon}",
    ),
    "beast": (
        "{who} se abalanza",
        "{who} embiste con la cabeza gacha",
        "{who} ronda en círculos y arranca de pronto",
        "{who} se agazapa y salta",
        "{who} acomete entre una nube de polvo",
    ),
    "unarmed": (
        "{who} suelta un directo",
        "{who} acorta la distancia con un gancho",
        "{who} afianza los pies y golpea",
        "{who} entra de costado, con el codo por delante",
        "{who} gira sobre el talón y descarga el golpe",
    ),
    "grapple": (
        "{who} se agacha para hacer presa",
        "{who} se lanza con las manos abiertas",
        "{who} se arrima en busca de un agarre",
        "{who} echa mano a una muñeca",
        "{who} se tira al cuerpo a cuerpo",
    ),
    "unknown": (
        "{who} sigue con su ataque",
        "{who} no afloja",
        "{who} lleva el golpe hasta el final",
    ),
    "continued": ("{who} sigue el golpe con su {weapon}", "{who} lleva su {weapon} hasta el final"),
    "special": (
        "{who} ve un resquicio y mete por él su {weapon}",
        "{who} cambia de línea en el último instante",
        "{who} entra a contratiempo, con toda intención",
    ),
    "critical": (
        "{who} da con el instante justo y su {weapon} es un relámpago",
        "{who} tira el golpe de su vida",
        "{who} se mueve más deprisa que la vista",
    ),
    "counterblow": (
        "{who} devuelve el golpe al instante",
        "{who} responde sin tomar aliento",
        "{who} hace de la defensa un ataque",
    ),
    "heavy_blow": (
        "{who} echa todo su peso tras su {weapon}",
        "{who} ruge y golpea con el alma",
        "{who} toma impulso para un golpe tremendo",
    ),
    "feint": (
        "{who} amaga arriba y entra por abajo",
        "{who} mira a un lado y ataca por el otro",
        "{who} vende un golpe falso antes del verdadero",
    ),
    "lunge": (
        "{who} se tira a fondo, olvidad{o} de la guardia|{who} se tira a fondo y olvida la guardia",
        "{who} se lanza enter{o} tras su {weapon}|{who} se lanza tras su {weapon}",
        "{who} se lo juega todo en una zancada",
    ),
    "guarded_blow": (
        "{who} golpea sin abrir la guardia",
        "{who} arriesga apenas un golpe corto",
        "{who} tantea con su {weapon}, bien cubiert{o}|{who} tantea con su {weapon} sin descubrirse",
    ),
    "seek_the_gap": (
        "{who} busca un hueco en la armadura",
        "{who} lleva su {weapon} hacia una juntura",
        "{who} espera a que ceda una correa y ataca ahí",
    ),
    "sweep": (
        "{who} se agacha y barre con su {weapon}",
        "{who} tira a los tobillos",
        "{who} siega a la altura de las rodillas",
    ),
    "disarm": (
        "{who} golpea para hacer saltar el arma",
        "{who} bate con su {weapon} para abrir la mano rival",
        "{who} ataca con un giro de muñeca para desarmar",
    ),
    "aim": (
        "{who} elige el blanco con calma",
        "{who} apunta con su {weapon}",
        "{who} solo tiene ojos para un punto",
    ),
}
OUTCOMES = {
    "miss": (
        ", pero {foe} ya está fuera de su alcance",
        ", y solo halla aire donde estaba {foe}",
        ", a un palmo de {foe}",
        ", con tan mal tino que {foe} ni se inmuta",
        ", pero calcula mal la distancia hasta {foe}",
        ", y a {foe} solo le llega el viento",
        ", pero {foe} lo veía venir de lejos",
        ", demasiado tarde para inquietar a {foe}",
    ),
    "fumble": (
        ", y todo le sale al revés",
        ", pero se le va el pie en el peor momento",
        ", y queda vendid{o} ante {foe}|, y queda a merced de {foe}",
        ", pero se pasa de largo sin remedio",
    ),
    "incoming": (
        ", y a {foe} le queda un suspiro para responder",
        ", derech{o} hacia {foe}|, en línea recta hacia {foe}",
        ", y el golpe ya vuela hacia {foe}",
        ", y {foe} lo tiene encima",
    ),
    "dodged": (
        ", pero {foe} se hace a un lado",
        ", y {foe} pasa por debajo",
        ", pero {foe} salta atrás justo a tiempo",
        ", y {foe} hurta el cuerpo",
        ", pero {foe} se escurre como una anguila",
        ", y {foe} rueda lejos del golpe",
        ", pero {foe} se libra con un quiebro",
    ),
    "parried": (
        ", pero {foe} desvía el golpe con su {guard}",
        ", y {foe} responde con un golpe seco de su {guard}",
        ", pero {foe} ya espera con su {guard}",
        ", y {foe} aparta el ataque con su {guard}",
        ", pero {foe} interpone su {guard}",
        ", y {foe} lo recibe de lleno en su {guard}",
        ", pero {foe} levanta su {guard} a tiempo",
    ),
    "caught": (
        ", pero {foe} lo frena en seco a mano limpia",
        ", y {foe} lo aparta con la palma abierta",
        ", pero {foe} mete antes el antebrazo",
        ", y {foe} ahoga el golpe en la muñeca",
    ),
    "held_off": (
        ", y {foe} aguanta a duras penas con su {guard}",
        ", y {foe} se tambalea tras su {guard}, iles{foe_o}|, y {foe} se tambalea tras su {guard}",
        ", y a {foe} le tiembla su {guard}, pero resiste",
    ),
    "great_dodge": (
        ", y aun así {foe} se salva por un pelo",
        ", y nadie se explica que {foe} ya no esté allí",
        ", pero {foe} se dobla como un junco y lo deja pasar",
    ),
    "great_parry": (
        ", y aun así {foe} lo adivina y lo rechaza con su {guard}",
        ", y {foe} necesita todo su oficio para interponer su {guard}",
        ", pero {foe} lo caza con su {guard} a un dedo de la piel",
    ),
    "matched": (
        ", y {foe} responde a lo perfecto con lo perfecto: esto se contará durante años",
        ", y {foe} opone al golpe mortal la defensa de su vida",
        ", y por un instante {foe} está exactamente a su altura",
    ),
    "through": (
        ", y rebasa la defensa de {foe}",
        ", y {foe} llega tarde",
        ", y {foe} no logra impedirlo",
    ),
    "landed": (
        ", y alcanza a {foe} en {place}",
        ", y le acierta a {foe} en {place}",
        ", y toca a {foe} en {place}",
    ),
    "armour": (
        ", pero a {foe} le resbala el golpe por {armour}, en {place}",
        ", y alcanza a {foe} en {place}, donde {armour} lo aguanta todo",
        ", pero {armour} le protege {place} a {foe}",
        ", y le da a {foe} en {place} sin atravesar {armour}",
    ),
    "spent": (
        ", pero llega sin fuerza hasta {foe} y muere en {place}",
        ", y apenas toca a {foe} en {place}",
        ", pero no hace más que rozarle {place} a {foe}",
    ),
    "graze": (
        ", y le araña {place} a {foe}",
        ", y le deja a {foe} una marca roja en {place}",
        ", y alcanza a {foe} de refilón en {place}",
    ),
    "edged": (
        ", y el filo muerde a {foe} en {place}",
        ", y le abre a {foe} una brecha en {place}",
        ", y hace sangrar a {foe} por {place}",
        ", y le cruza a {foe} {place} de una cuchillada",
    ),
    "heavy_edged": (
        ", y le hiende {place} a {foe}",
        ", y le abre a {foe} {place} hasta el hueso",
        ", y entra tan hondo en {place} que {foe} queda bañad{foe_o} en sangre"
        "|, y le deja a {foe} {place} chorreando sangre",
    ),
    "piercing": (
        ", y le hunde la punta a {foe} en {place}",
        ", y pincha a {foe} en {place}",
        ", y saca la punta roja tras herir a {foe} en {place}",
        ", y deja a {foe} herid{foe_o} en {place}|, y hiere a {foe} en {place}",
    ),
    "heavy_piercing": (
        ", y le atraviesa {place} a {foe}",
        ", y le entierra la punta a {foe} en {place}",
        ", y ensarta a {foe} por {place}",
    ),
    "blunt": (
        ", y el golpe le retumba a {foe} en {place}",
        ", y le magulla {place} a {foe}",
        ", y sacude a {foe} en {place}",
        ", y {foe} lo encaja de lleno en {place}",
    ),
    "heavy_blunt": (
        ", y le machaca {place} a {foe}",
        ", y a {foe} le cruje algo en {place}",
        ", y le cae a {foe} en {place} como una viga",
    ),
    "beast": (
        ", y le clava su {weapon} a {foe} en {place}",
        ", y se ceba con {foe} en {place}",
        ", y le rasga {place} a {foe}",
        ", y su {weapon} deja a {foe} sangrando por {place}",
    ),
    "heavy_beast": (
        ", y le destroza {place} a {foe}",
        ", y le hunde su {weapon} a {foe} en {place}, hasta el fondo",
        ", y le desgarra {place} a {foe} de parte a parte",
    ),
}
FALLS = {
    "unconscious": (
        "; {foe} se tambalea y cae sin sentido",
        "; a {foe} le fallan las rodillas y queda tendid{foe_o}"
        "|; a {foe} le fallan las rodillas y ya no se levanta",
    ),
    "coma": (
        "; {foe} cae y queda inmóvil, con un hilo de aliento",
        "; {foe} se desploma y ya no despierta",
    ),
    "dead": (
        "; {foe} está muert{foe_o} antes de tocar el suelo|; {foe} muere antes de tocar el suelo",
        "; {foe} cae para no levantarse más",
    ),
}
