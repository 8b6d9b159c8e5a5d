// The checks of `palestra verify`, run in the reader's own browser. It is fetched when the button is pressed.

const bytes = (text) => new TextEncoder().encode(text);
const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const sha256 = async (data) => hex(await crypto.subtle.digest("SHA-256", data));

/** The name of the message to show, and the values for its gaps. */
async function judge({ dice, events }, commitment) {
  if (!/^[0-9a-f]{64}$/.test(dice.seed)) return ["seed"];
  const seed = Uint8Array.from(dice.seed.match(/../g), (pair) => parseInt(pair, 16));
  if (dice.commitment !== commitment || (await sha256(seed)) !== commitment) return ["seed"];
  if (JSON.stringify(events[0].setup.phrases) !== JSON.stringify(dice.phrases)) return ["phrases"];

  const salt = await sha256(bytes(dice.phrases.join("\n").normalize("NFC")));
  const key = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  // The dice from before a move came from a seed that this site never had.
  const skipped = dice.earlier?.at(-1).dice ?? 0;
  for (const [n, [sides, face]] of dice.rolls.entries()) {
    if (n < skipped) continue;
    const digest = await crypto.subtle.sign("HMAC", key, bytes(`${salt}:${n}`));
    const due = 1 + Number(BigInt(`0x${hex(digest)}`) % BigInt(sides));
    if (due !== face) return ["die", { n, sides, face, due }];
  }

  const used = events.flatMap((event) => [...(event.dice ?? []), ...(event.die ? [event.die] : [])]);
  for (let n = 0; n < Math.max(used.length, dice.rolls.length); n++) {
    const [die, roll] = [used[n], dice.rolls[n]];
    if (die?.n !== n || die.sides !== roll?.[0] || die.face !== roll[1]) return ["event", { n }];
  }
  if (events.at(-1).type !== "FightClosed") return ["event", { n: used.length }];
  return [skipped ? "moved" : "sound", { count: used.length - skipped, skipped }];
}

export async function run(button) {
  const box = button.closest("#dice-check");
  const message = (name, values = {}) => {
    const line = document.createElement("p");
    line.className = { sound: "alert success", working: "alert", moved: "alert" }[name] ?? "alert error";
    line.textContent = box.dataset[name].replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
    box.querySelector("[role=status]").replaceChildren(line);
  };
  if (!isSecureContext) return message("insecure");
  message("working");
  try {
    const reply = await fetch(box.dataset.export);
    message(...(await judge(await reply.json(), box.dataset.commitment)));
  } catch {
    message("unread");
  }
}
