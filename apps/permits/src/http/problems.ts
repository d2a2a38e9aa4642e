import { STATUS_CODES } from 'node:http';
import { UnavailableError } from '@shadowright/bus';
import { InputError, IntegrityError } from '@shadowright/core';
import type { FastifyError } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';

export interface Problem {
  status: number;
  body: { error: string; message: string };
}

export function problem(status: number, message: string): Problem {
  return { status, body: { error: STATUS_CODES[status] ?? 'Error', message } };
}

export function problemOf(error: FastifyError): Problem {
  if (hasZodFastifySchemaValidationErrors(error)) {
    const causes = error.validation.slice(0, 3).map(({ instancePath, message }) => {
      return `${instancePath.slice(1).replaceAll('/', '.') || error.validationContext}: ${message}`;
    });
    return problem(400, causes.join('; '));
  }
  const { message, statusCode = 500 } = error;
  if (error instanceof InputError) return problem(400, message);
  if (error instanceof IntegrityError) return problem(409, message);
  if (error instanceof UnavailableError) return problem(503, message);
  return statusCode < 500
    ? problem(statusCode, message)
    : problem(500, 'Something went wrong. The log of permits says what.');
}
