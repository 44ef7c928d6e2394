// What this browser remembers. Where storage is blocked, it lasts until a reload.

const kept = new Map();

export function remember(key, value) {
  kept.set(key, value);
  try {
    localStorage.setItem(`honor-${key}`, value);
  } catch {
    // `kept` has it.
  }
  return value;
}

export function recall(key) {
  try {
    return kept.get(key) ?? localStorage.getItem(`honor-${key}`);
  } catch {
    return null;
  }
}

export function token() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return recall("token") ?? remember("token", fresh);
}
