/** Keeps the page within what a phone's keyboard leaves. Safari does not shrink it for that, but slides it away. */
export function fitViewport(): void {
  const view = window.visualViewport;
  if (!view) return;
  function fit() {
    if (!view) return;
    // Pinching shrinks it too, and must move nothing.
    const covered = Math.abs(view.scale - 1) < 0.01 && document.documentElement.clientHeight - view.height > 1;
    const { style } = document.documentElement;
    style.setProperty("--visible", covered ? `${view.height}px` : null);
    style.setProperty("--safe-bottom", covered ? "0px" : null);
    if (covered) scrollTo(0, 0);
  }
  view.addEventListener("resize", fit);
  view.addEventListener("scroll", fit);
}
