import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';
import './styles/forms.css';
import './styles/lists.css';
import './styles/summary.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queries } from './api/queries.ts';
import { App } from './app.tsx';
import { keepFocus } from './frame/keep-focus.ts';
import { applyPreferences } from './preferences.ts';

applyPreferences();
keepFocus();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
