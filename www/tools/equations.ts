// The network's equations, in MathML.

import { html } from 'lit';

export const EQUATIONS = {
  input: html`<math><mi>x</mi></math>`,
  feedforward: html`<math><mi>a</mi><mo>=</mo><msup><mrow><mo>[</mo><mi>W</mi><mi>x</mi><mo>]</mo></mrow><mo>+</mo></msup></math>`,
  lateral: html`<math><mi>y</mi><mo>=</mo><msup><mrow><mo>[</mo><mi>a</mi><mo>+</mo><mi>τ</mi><mo>(</mo><mi>b</mi><mo>−</mo>
    <mi>A</mi><mi>a</mi><mo>)</mo><mo>]</mo></mrow><mo>+</mo></msup></math>`,
  settling: html`<math><msub><mi>y</mi><mi>i</mi></msub><mo>←</mo><msup><mrow><mo stretchy="false">[</mo><msub><mi>y</mi><mi>i</mi></msub>
    <mo>+</mo><msub><mi>w</mi><mi>i</mi></msub><mo>·</mo><mi>e</mi><mo>−</mo><mi>λ</mi><mo stretchy="false">]</mo></mrow><mo>+</mo></msup></math>`,
  reconstruction: html`<math><msup><mi>W</mi><mi mathvariant="normal">T</mi></msup><mi>y</mi></math>`,
  residual: html`<math><mi>e</mi><mo>=</mo><mi>x</mi><mo>−</mo><msup><mi>W</mi><mi mathvariant="normal">T</mi></msup><mi>y</mi></math>`,
  rule: html`<math><mi>f</mi><mo>=</mo><mi>sign</mi><mo stretchy="false">(</mo><mi>e</mi><mo stretchy="false">)</mo>
    <msup><mrow><mo>|</mo><mi>e</mi><mo>|</mo></mrow><mrow><mi>p</mi><mo>−</mo><mn>1</mn></mrow></msup></math>`,
  change: html`<math><mi mathvariant="normal">Δ</mi><mi>W</mi><mo>=</mo><mi>η</mi><mspace width="2px"></mspace><mi>y</mi>
    <msup><mi>f</mi><mi mathvariant="normal">T</mi></msup></math>`,
  density: html`<math><mi>P</mi><mo stretchy="false">(</mo><mi>e</mi><mo stretchy="false">)</mo><mo>∝</mo><mi>exp</mi><mo stretchy="false">(</mo><mo>−</mo>
    <mi>max</mi><msup><mrow><mo>(</mo><mrow><mo>|</mo><mi>e</mi><mo>|</mo></mrow><mo>−</mo><mi>ε</mi><mo>,</mo><mn>0</mn><mo>)</mo></mrow>
    <mi>p</mi></msup><mo stretchy="false">)</mo></math>`,
};
