// The streams that only the judge reads and writes. `shadowright streams` and the access table see every export.
export {};
