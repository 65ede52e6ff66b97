// A page of the lesson or the manual: it knows its own address, and whether it is in someone else's frame.

const framed = window.parent !== window;
document.documentElement.classList.toggle('framed', framed);

addEventListener('DOMContentLoaded', () => {
  document.getElementById('address')?.replaceChildren(location.href.split(/[?#]/)[0]);
  if (!framed) return;
  // The lab and the manual would leave the reader no way back to the chapter.
  for (const link of document.querySelectorAll('.chapter a[href^="../"]')) link.target = '_blank';
  const tell = () => parent.postMessage({ hebblab: 'height', height: Math.ceil(document.body.scrollHeight) }, '*');
  new ResizeObserver(tell).observe(document.body);
});
