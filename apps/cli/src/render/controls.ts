import { type Controls, plainText } from '@shadowright/core';

/** Names the controls that hold anything, in one line. */
export function renderControls({ paused, policy, ...others }: Controls): string {
  // Any that were saved say whether the wallet is paused.
  if (paused === undefined)
    return 'No controls were saved: the owner had set none, or release 0.1 kept them elsewhere. The default policy applies.';
  const held = [
    ...(paused ? ['a pause'] : []),
    ...(policy?.own ? ["the wallet's own policy"] : []),
    ...(policy?.file.length ? ["the operator's policy"] : []),
    ...Object.entries(others)
      .filter(([, value]) => value && Object.keys(value).length > 0)
      .map(([name]) => plainText(name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`))),
  ];
  return `The owner's controls: ${held.length > 0 ? new Intl.ListFormat('en-GB').format(held) : 'nothing was set'}.`;
}

export const NO_CONTROLS =
  'The file is of version 1, which holds no policy and no pause. Set any limits again before you resume.';
