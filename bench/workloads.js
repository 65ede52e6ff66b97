// What is trained. Every setting that a peer reads is given, so that none depends on a link's defaults.

const BARS = { data: 'bars', size: 8, outputs: 16, rate: 0.01, init: 0.01 };
export const FIGURE_5 = { ...BARS, steps: 50000, tau: 0.2, eps: 0.05, p: 1 };
const PLAIN = { ...FIGURE_5, tau: 0, eps: 0, p: 2, rate: 0.002, init: 0.002 };

export const PAPER = {
  'Fig. 5, 64×16': FIGURE_5,
  'Video, 1,728×24': { data: 'trees', outputs: 24, steps: 10000, tau: 0.05, eps: 0, p: 2, rate: 0.001, init: 0.002 },
  'p = 2': { ...FIGURE_5, steps: 25000, p: 2 },
  'p = 2.5': { ...FIGURE_5, steps: 25000, p: 2.5 },
  'Plain, 64×16': { ...PLAIN, steps: 25000 },
  'Plain, 625×16': { ...PLAIN, steps: 8000, size: 25 },
  'Plain, 64×160': { ...PLAIN, steps: 8000, outputs: 160 },
  'Plain, 625×160': { ...PLAIN, steps: 3000, size: 25, outputs: 160 },
};

export const ORIENTED = {
  ...{ v: 2, data: 'trees', pixels: 'whitened', depth: 1, outputs: 48, rate: 0.002, init: 0.002, start: 'signed' },
  ...{ tau: 0, eps: 0, p: 2, rectify: 'outputs', settle: 3, sparsity: 1.5 },
};
const HEBB = { model: 'hebb', bound: 'length' };
const BCM = { model: 'bcm', memory: 50 };
const KOHONEN = { model: 'kohonen', outputs: 16, rate: 0.1, width: 4 };
const CLASSIC = { v: 2, ...BARS, steps: 40000 };

const RULES = Object.entries({
  'Hebb, unit length': { ...CLASSIC, ...HEBB },
  Oja: { ...CLASSIC, model: 'oja' },
  Sanger: { ...CLASSIC, model: 'sanger' },
  BCM: { ...CLASSIC, ...BCM, rate: 0.0003, init: 0.05 },
  Kohonen: { ...CLASSIC, ...KOHONEN },
  Földiák: { ...CLASSIC, model: 'foldiak', rate: 0.02, target: 0.125, steps: 30000 },
});

/** No step is compiled for this shape. Two rules have settings of their own there, with which every seed ends alike. */
const LARGER = { size: 12, outputs: 24, steps: 20000 };
const STEADIER = { BCM: { steps: 40000 }, Kohonen: { rate: 0.02, width: 6 } };

export const MODELS = {
  ...Object.fromEntries(RULES.map(([name, rule]) => [`${name}, 64×16`, rule])),
  ...Object.fromEntries(RULES.map(([name, rule]) => [`${name}, 144×24`, { ...rule, ...LARGER, ...STEADIER[name] }])),
  'Two rings, 64×32': { v: 2, ...FIGURE_5, rings: 2, steps: 20000 },
  'Oriented filters, 144×48': { ...ORIENTED, steps: 6000 },
};

// At this tilt the clusters mirror each other, so BCM's weights measure the same whichever it chooses.
const CLOUD = { v: 2, data: 'cloud', shape: 'ellipse', tilt: 10, outputs: 1, rate: 0.01, init: 0.1, steps: 2000000 };

export const CLOUDS = {
  'Hebb, unit length, 2×1': { ...CLOUD, ...HEBB },
  'Oja, 2×1': { ...CLOUD, model: 'oja' },
  'Sanger, 2×2': { ...CLOUD, model: 'sanger', outputs: 2 },
  'BCM, 2×1': { ...CLOUD, ...BCM, shape: 'clusters', rate: 0.003, init: 0.5 },
  'Kohonen, 2×16': { ...CLOUD, ...KOHONEN, shape: 'ring', steps: 500000 },
};
