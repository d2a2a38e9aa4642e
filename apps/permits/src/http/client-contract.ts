import type * as client from '@shadowright/client';
import type { PermitEvent } from '@shadowright/core';
import type {
  Agenda,
  BoardView,
  CallerView,
  CheckAnswer,
  InstanceView,
  RequestView,
} from '@shadowright/shared/api';

type Fits<Promised, Answer extends Promised> = Answer;

/** The type check fails here if an answer stops fitting what the client package promises agent builders. */
export type ClientContract = [
  Fits<client.CheckAnswer, CheckAnswer>,
  Fits<client.Agenda, Agenda>,
  Fits<client.OwnerRequest, RequestView>,
  Fits<client.Caller, CallerView>,
  Fits<client.Instance, InstanceView>,
  Fits<client.Board, BoardView>,
  Fits<client.PermitEvent, PermitEvent>,
];
