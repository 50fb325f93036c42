export function Serving() {
  return null;
}
