import './evidence.css';
import type { ReactNode } from 'react';
import { useWallet } from '../wallet/context.ts';
import { Checks } from './checks.tsx';
import { Learning } from './learning.tsx';
import { Licences } from './licences.tsx';
import { Prediction } from './prediction.tsx';
import { Summary } from './summary.tsx';

export function LicencesTab(): ReactNode {
  const { board } = useWallet();
  return (
    <>
      <Summary board={board} />
      <Licences board={board} />
      <div className="pair">
        <Learning board={board} />
        <Prediction board={board} />
      </div>
      <Checks address={board.address} />
    </>
  );
}
