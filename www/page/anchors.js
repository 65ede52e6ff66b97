// The front page's address holds the figure's link. This runs first, and keeps the page's own anchors out of it.

function followAnchor(addressBefore) {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return false;
  const { at } = target.dataset;
  history.replaceState(history.state, '', addressBefore);
  if (at) location.replace(at);
  else target.scrollIntoView();
  return true;
}

followAnchor(location.href.split('#')[0]);
addEventListener('hashchange', (event) => followAnchor(event.oldURL) && event.stopImmediatePropagation());
addEventListener('click', ({ target }) => {
  // The link opens in the figure at the top, so that is where the reader must look. The address changes first, so
  // that Back returns to the text.
  if (target.closest?.('a.run')) setTimeout(() => scrollTo(0, 0));
});
