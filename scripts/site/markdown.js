// Markdown as HTML, with what the manual and the lesson share: anchors, tables that scroll, and links that run.

import { Marked, Renderer } from 'marked';

const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
export const escaped = (text) => text.replace(/[&<>"]/g, (character) => ENTITIES[character]);

/** A code span that is a whole link: it has a version, and nothing is left out. */
const WHOLE_LINK = /^#?(v=\d+&[^\s…]+)$/;

/** The anchor that GitHub gives a heading, so that one link serves in both places. */
const slug = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** The list under a heading "Answers" stays folded until the reader asks for it. */
const foldAnswers = (html) =>
  html.replace(/(>Answers<\/a><\/h\d>\s*)(<ol>.*?<\/ol>)/gs, '$1<details><summary>Show them</summary>$2</details>');

/**
 * `lab` is the address of the page that runs links. `resolve` gives a relative link's address, or nothing to leave
 * its words unlinked. `within` is this text's id in a larger page, where its headings go a level down.
 */
export function render(text, { lab, resolve, within, renderer = {} }) {
  const [headings, counts] = [[], new Map()];
  let tables = 0;
  const address = (href) => (/^https?:/.test(href) ? href : resolve(href));
  const shared = {
    heading({ tokens, depth, text }) {
      const [name, words] = [slug(text), this.parser.parseInline(tokens)];
      const count = counts.get(name) ?? 0;
      counts.set(name, count + 1);
      const id = count ? `${name}-${count}` : name;
      headings.push({ id, depth, words });
      if (depth === 1) return within ? `<h2>${words}</h2>\n` : `<h1>${words}</h1>\n`;
      const [tag, anchor] = within ? [`h${depth + 1}`, `${within}-${id}`] : [`h${depth}`, id];
      return `<${tag} id="${anchor}"><a href="#${anchor}">${words}</a></${tag}>\n`;
    },
    link({ href, tokens }) {
      const [to, words] = [address(href), this.parser.parseInline(tokens)];
      return to ? `<a href="${escaped(to)}">${words}</a>` : words;
    },
    image: ({ href, text }) => `<img src="${escaped(address(href))}" alt="${escaped(text)}">`,
    codespan({ text }) {
      const [code, link] = [`<code>${escaped(text)}</code>`, WHOLE_LINK.exec(text)?.[1]];
      return link ? `<a class="run" href="${lab}#${escaped(link)}">${code}</a>` : code;
    },
    // What scrolls must take the focus, or a keyboard could not scroll it.
    code: ({ text }) => `<pre tabindex="0"><code>${escaped(text)}</code></pre>\n`,
    table(token) {
      const table = Renderer.prototype.table.call(this, token).replaceAll('<th></th>', '<td></td>');
      return `<div class="table" role="group" aria-label="Table ${++tables}" tabindex="0">${table}</div>\n`;
    },
  };
  const html = foldAnswers(new Marked({ renderer: shared }, { renderer }).parse(text));
  return { html, headings, title: headings[0].words };
}
