// Equations as MathML, from the simulator's notation: tokens parted by spaces, with braces, ^ and _.

function token(text: string): string {
  if (/^[TΔΣ]$/.test(text)) return `<mi mathvariant="normal">${text}</mi>`;
  if (/^\p{L}+$/u.test(text)) return `<mi>${text}</mi>`;
  if (/^[()[\]|‖]$/.test(text)) return `<mo stretchy="false" lspace="0" rspace="0">${text}</mo>`;
  return /^[\d.]+$/.test(text) ? `<mn>${text}</mn>` : `<mo>${text.replace('<', '&lt;')}</mo>`;
}

/** Takes tokens up to the closing brace, or to the end. */
function row(tokens: string[]): string {
  const parts: string[] = [];
  const term = (text = ''): string => (text === '{' ? row(tokens) : token(text));
  for (let text = tokens.shift(); text && text !== '}'; text = tokens.shift()) {
    const script = { '^': 'msup', _: 'msub' }[text];
    parts.push(script ? `<${script}>${parts.pop()}${term(tokens.shift())}</${script}>` : term(text));
  }
  return `<mrow>${parts.join('')}</mrow>`;
}

export const mathml = (equation: string): string => `<math>${row(equation.split(' '))}</math>`;
