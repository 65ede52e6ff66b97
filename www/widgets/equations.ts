// The network's equations, in MathML.

import { html, mathml, type TemplateResult } from 'lit';

type Part = string | TemplateResult;

function token(text: string): TemplateResult {
  if (/^[TΔ]$/.test(text)) return mathml`<mi mathvariant="normal">${text}</mi>`;
  if (/^\p{L}+$/u.test(text)) return mathml`<mi>${text}</mi>`;
  if (/^[()[\]|]$/.test(text)) return mathml`<mo stretchy="false" lspace="0" rspace="0">${text}</mo>`;
  return /^\d+$/.test(text) ? mathml`<mn>${text}</mn>` : mathml`<mo>${text}</mo>`;
}

/** Strings are tokens parted by spaces. */
const row = (...parts: Part[]): TemplateResult =>
  mathml`<mrow>${parts.map((part) => (typeof part === 'string' ? part.split(' ').map(token) : part))}</mrow>`;
const power = (base: Part, exponent: Part): TemplateResult => mathml`<msup>${row(base)}${row(exponent)}</msup>`;
const ith = (name: string): TemplateResult => mathml`<msub>${token(name)}${token('i')}</msub>`;
const positive = (value: string, rectified: boolean): Part => (rectified ? power(`[ ${value} ]`, '+') : value);
const math = (...parts: Part[]): TemplateResult => html`<math>${row(...parts)}</math>`;

export const EQUATIONS = {
  input: math('x'),
  feedforward: (rectified: boolean) => math('a =', positive('W x', rectified)),
  lateral: (rectified: boolean) => math('y =', positive('a + τ ( b − A a )', rectified)),
  settling: math(ith('y'), '←', power(row('[', ith('y'), '+', ith('w'), 'e − λ ]'), '+')),
  reconstruction: math(power('W', 'T'), 'y'),
  residual: math('e = x −', power('W', 'T'), 'y'),
  rule: math('f = sign ( e )', power('| e |', 'p − 1')),
  change: math('Δ W = η y', power('f', 'T')),
  density: math('P ( e ) ∝ exp (', row('−', power('max ( | e | − ε , 0 )', 'p')), ')'),
};
