// The lesson's chapters: as pages in dist/lesson/, as a list for the front page, and whole for the offline file.

import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { fill, frontEnd, innerPage, read } from './frame.js';
import { escaped, render } from './markdown.js';

const FOLDER = 'www/page/lesson';
const { mathml } = await frontEnd('www/widgets/equations.ts');
const { LIGHT, DARK } = await frontEnd('www/figures/theme.ts');

/** The figures' colours, as properties for the style sheet. */
export const palette = `html{${Object.keys(LIGHT.codes)
  .map((code) => `--${code}:light-dark(${LIGHT.codes[code]},${DARK.codes[code]})`)
  .join(';')}}`;

/** The class that colours each symbol, in equations as in diagrams. */
const TERMS = { x: 'input', y: 'output', a: 'output', w: 'weight', W: 'weight', e: 'residual' };
const coloured = (equation) =>
  mathml(equation).replace(/<mi>(.)<\/mi>/g, (all, name) =>
    TERMS[name] ? `<mi class="${TERMS[name]}">${name}</mi>` : all,
  );

/** A chapter is a file such as 1-one-neuron.md, whose first paragraph sums it up. */
const CHAPTERS = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.md'))
  .sort()
  .map((file, k) => {
    const text = read(`${FOLDER}/${file}`);
    const [heading, summary] = text.split('\n\n');
    const figures = [...text.matchAll(/^```figure (\w+)/gm)].map(([, id]) => id);
    const classes = text.includes('data=cloud') ? 'text chapter plane' : 'text chapter';
    return {
      classes,
      name: file.replace(/^\d+-|\.md$/g, ''),
      number: k + 1,
      title: heading.slice(2),
      summary,
      figures,
      text,
    };
  });

const figure = (id, link) => `<hebb-lab id="${id}" link="${escaped(link)}"></hebb-lab>\n`;

/** Each line is an equation, then a semicolon and what it says. */
function equations(text) {
  const row = (line) => {
    const [equation, words] = line.split(' ; ');
    return `<dt>${coloured(equation)}</dt><dd>${escaped(words)}</dd>`;
  };
  return `<dl class="equations">${text.split('\n').map(row).join('\n')}</dl>\n`;
}

/** Besides Markdown, a chapter has blocks of `figure ID` and `math`, inline SVG, and a question as a quotation. */
function chapterHtml({ text }, options) {
  const renderer = {
    code({ lang, text }) {
      const [kind, id] = lang.split(' ');
      return kind === 'figure' ? figure(id, text) : equations(text);
    },
    codespan: ({ text }) => coloured(text),
    image: ({ href, text }) =>
      read(`${FOLDER}/${href}`).replace(/<svg /, `<svg class="diagram" aria-label="${escaped(text)}" `),
    blockquote({ tokens }) {
      const [question, ...answer] = tokens.filter(({ type }) => type !== 'space');
      return `<div class="question"><b>Try it</b>${this.parser.parse([question])}
<details><summary>Answer</summary>${this.parser.parse(answer)}</details></div>\n`;
    },
  };
  // No line breaks inside “p = 2” or “Fig. 3”.
  return render(text, { ...options, renderer }).html.replace(/ = (?=\d)|(?<=Fig\.) /g, (gap) =>
    gap.replaceAll(' ', '&nbsp;'),
  );
}

/** `bookmarks` adds an anchor for each figure, which sends an address that names it on to its chapter. */
function list(addressOf, { bookmarks = false } = {}) {
  const item = (chapter) => {
    const href = addressOf(chapter);
    const anchors = bookmarks ? chapter.figures.map((id) => `<span id="${id}" data-at="${href}#${id}"></span>`) : [];
    return `<li>${anchors.join('')}<a href="${href}">${chapter.title}</a><p>${chapter.summary}</p></li>`;
  };
  return `<ol class="chapters">${CHAPTERS.map(item).join('\n')}</ol>`;
}

const overview = (tag, chapters) =>
  fill(read('www/page/lesson.html'), {
    title: `<${tag}>How a network comes to ignore half of what it sees</${tag}>`,
    chapters,
  });

export const hostedLesson = () =>
  `<article>${overview(
    'h2',
    list(({ name }) => `lesson/${name}.html`, { bookmarks: true }),
  )}</article>`;

export function offlineLesson(exercises) {
  const section = (chapter) => {
    const within = `chapter-${chapter.name}`;
    const html = chapterHtml(chapter, { lab: '', resolve: () => undefined, within });
    return `<section class="${chapter.classes}" id="${within}">
<p class="number">Chapter ${chapter.number}</p>${html}</section>`;
  };
  const chapters = list(({ name }) => `#chapter-${name}`);
  return `<article>${overview('h2', chapters)}${CHAPTERS.map(section).join('\n')}${exercises}</article>`;
}

/** `script` is the element's address from the top of the site, and `home` is the site's own, if it is known. */
export function writeLesson(script, home) {
  mkdirSync('dist/lesson');
  const write = (name, page) => writeFileSync(`dist/lesson/${name}.html`, innerPage({ part: 'Lesson', ...page }));
  const link = (rel, label, { name, title }) =>
    `<a rel="${rel}" href="${name}.html"><small>${label}</small> ${title}</a>`;
  const ends = [
    { name: 'index', title: 'All chapters' },
    { name: '../manual/teaching', title: 'Exercises' },
  ];
  write('index', {
    title: 'Lesson',
    body: `<main>${overview(
      'h1',
      list(({ name }) => `${name}.html`),
    )}</main>`,
  });
  for (const [k, chapter] of CHAPTERS.entries()) {
    const { name, number, title } = chapter;
    const body = fill(read('www/page/chapter.html'), {
      number: `Chapter ${number} of ${CHAPTERS.length}`,
      text: chapterHtml(chapter, {
        lab: '../index.html',
        resolve: (href) => href.replace(/^.*docs\/(\w+)\.md/, '../manual/$1.html'),
      }),
      neighbours:
        link('prev', 'Previous', CHAPTERS[k - 1] ?? ends[0]) + link('next', 'Next', CHAPTERS[k + 1] ?? ends[1]),
      address: home ? new URL(`lesson/${name}.html`, home) : `lesson/${name}.html`,
      classes: chapter.classes,
      title,
    });
    write(name, { title, body, head: `<script type="module" src="../${script}"></script>` });
  }
}
