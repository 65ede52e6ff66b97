// The run's progress, step by step.

import { chartsFigure, chartsInWords } from '../figures/run.ts';
import { plot } from '../widgets/plot.ts';
import type { Lab, Panel } from './contract.ts';

export const chartPanel = (lab: Lab): Panel => ({
  render: (view) => plot(lab, chartsFigure(view, lab.pinned), chartsInWords(view), { on: [view, lab.pinned] }),
});
