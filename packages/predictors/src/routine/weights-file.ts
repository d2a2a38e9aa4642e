import { sha256 } from '@shadowright/core';
import { LAYERS, unitsOf, type Weights } from './network.ts';

/** Weights as they are stored: one line of thousandths for each input. */
export interface WeightsFile {
  /** A hash of the layers, which seals carry as the predictor's version. */
  version: string;
  layers: Record<keyof Weights, string[]>;
}

export function perLayer<T>(valueFor: (layer: keyof Weights) => T): Record<keyof Weights, T> {
  return Object.fromEntries(LAYERS.map((layer) => [layer, valueFor(layer)])) as Record<keyof Weights, T>;
}

export function packWeights(weights: Weights): WeightsFile {
  const layers = perLayer((layer) => {
    const thousandths = Array.from(weights[layer], (weight) => Math.round(weight * 1000));
    const units = unitsOf(layer);
    return Array.from({ length: thousandths.length / units }, (_, row) =>
      thousandths.slice(row * units, (row + 1) * units).join(' '),
    );
  });
  return { version: sha256(JSON.stringify(layers)).slice(0, 8), layers };
}

export function unpackWeights({ layers }: WeightsFile): Weights {
  return perLayer((layer) =>
    Float64Array.from(layers[layer].join(' ').split(' '), (text) => Number(text) / 1000),
  );
}
