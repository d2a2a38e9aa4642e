import type { AllowanceList, ChoreView, TermsPreview } from '@shadowright/shared/api';
import { type ReactNode, useState } from 'react';
import { useAct } from '../api/act.ts';
import { usePreview } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Form } from '../ui/form.tsx';
import { Problem, Warning } from '../ui/states.tsx';
import { Text } from '../ui/text.tsx';
import { useWallet } from '../wallet/context.ts';
import { sumOf } from '../words/action.ts';
import { readAddress } from '../words/address.ts';
import { TIME_ZONE } from '../words/format.ts';
import { type Edits, readEdits, refusedField } from './edits.ts';
import { handOver } from './hand-over.ts';
import { SpenderChoice } from './spender-choice.tsx';
import { Terms } from './terms.tsx';
import { TermsEditor } from './terms-editor.tsx';

interface Props {
  chore: ChoreView;
  allowances: AllowanceList;
  onClose(): void;
}

export function HandOverDialog({ chore, allowances: { chores, spenders }, onClose }: Props): ReactNode {
  const wallet = useWallet();
  const { proposed } = chore;
  const whyNot = chores.find((entry) => entry.chore === chore.id)?.whyNot ?? null;
  const [edits, setEdits] = useState<Edits>({});
  const [spender, setSpender] = useState(
    whyNot ? null : chore.handOver ? (chore.handOver.spender ?? null) : (spenders[0]?.address ?? null),
  );
  const { body, faults } = readEdits(proposed, edits);
  const changes = { ...body, timeZone: TIME_ZONE };
  const preview = usePreview<TermsPreview>(`${wallet.path}/chores/${chore.id}/preview`, changes);
  const terms = preview.data ?? proposed;
  const signer = spender === null ? undefined : readAddress(spender);
  const hand = useAct(() => handOver(wallet, chore.id, { ...changes, spender: signer?.value ?? null }));

  const refused = refusedField(preview.error?.message ?? '');
  const isFaulty = Object.keys(faults).length > 0 || preview.error !== null;
  // Only terms that are on screen can be accepted.
  const isShown = preview.data !== undefined && !preview.isPlaceholderData && !isFaulty;
  return (
    <Dialog title={chore.handOver ? 'Change the terms' : 'Hand over this chore'} onClose={onClose}>
      <Form onSubmit={() => hand.run()}>
        <section aria-label="The terms" aria-live="polite" className={isFaulty ? 'outdated' : undefined}>
          <Terms terms={terms} />
        </section>
        <p className="small">
          {preview.data?.supervised === false &&
            'Your agent will do each round alone. You are told ahead of it, and can skip it or take the chore back.'}
          {preview.data?.supervised &&
            'Each round waits for your approval, until enough of them have gone as forecast.'}
        </p>
        <details open={chore.handOver !== null}>
          <summary>Change something</summary>
          <TermsEditor
            proposed={proposed}
            edits={edits}
            faults={{ ...refused, ...faults }}
            onChange={setEdits}
          />
        </details>
        {isShown && Object.keys(edits).length > 0 && terms.worstCase.length > 0 && (
          <p className="callout plain">
            <Text>{`With your changes, it could cost ${sumOf(terms.worstCase)} at most.`}</Text>
          </p>
        )}
        {preview.error && (
          <Warning>{`These terms cannot work. ${Object.values(refused)[0] ?? preview.error.message}`}</Warning>
        )}
        <SpenderChoice spenders={spenders} whyNot={whyNot} value={spender} onChange={setSpender} />
        <Problem error={hand.error} />
        <Button variant="primary" act={hand} unavailable={!isShown || signer?.fault !== undefined}>
          {spender === null ? 'Hand over' : 'Hand over, then sign'}
        </Button>
      </Form>
    </Dialog>
  );
}
