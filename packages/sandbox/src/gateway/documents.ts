import {
  buildSchema,
  type DocumentNode,
  type GraphQLError,
  type GraphQLSchema,
  Kind,
  parse,
  type SelectionSetNode,
  validate,
  visit,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { failure } from './request.ts';
import { readSchemaFile } from './schema-file.ts';

const TRANSACTION_ARGUMENTS = ['transaction', 'transactionDataBcs', 'signatures'];

interface Size {
  fields: number;
  depth: number;
}

export interface Compiled extends Size {
  document: DocumentNode;
  /** The variables that carry a transaction, which has a size limit of its own. */
  transactionVariables: string[];
}

let schema: GraphQLSchema | undefined;
const compiled = new LRUCache<string, Compiled | GraphQLError[]>({ max: 500 });

export function suiSchema(): GraphQLSchema {
  schema ??= buildSchema(readSchemaFile(), { assumeValid: true, noLocation: true });
  return schema;
}

/** Parses, validates and measures a query, once. */
export function compile(query: string): Compiled | GraphQLError[] {
  const result = compiled.get(query) ?? compileAnew(query);
  compiled.set(query, result);
  return result;
}

function compileAnew(query: string): Compiled | GraphQLError[] {
  let document: DocumentNode;
  try {
    document = parse(query, { maxTokens: 5000 });
  } catch (error) {
    return [failure('GRAPHQL_PARSE_FAILED', (error as Error).message)];
  }
  const problems = validate(suiSchema(), document);
  if (problems.length > 0)
    return problems.map(({ message }) => failure('GRAPHQL_VALIDATION_FAILED', message));

  const transactionVariables = new Set<string>();
  visit(document, {
    Argument({ name, value }) {
      if (TRANSACTION_ARGUMENTS.includes(name.value))
        visit(value, { Variable: (variable) => void transactionVariables.add(variable.name.value) });
    },
  });
  return { document, transactionVariables: [...transactionVariables], ...measure(document) };
}

/** A fragment's fields count each time that it is spread. */
function measure({ definitions }: DocumentNode): Size {
  const fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  const known = new Map<SelectionSetNode | undefined, Size>([[undefined, { fields: 0, depth: 0 }]]);
  const sizeOf = (set: SelectionSetNode | undefined): Size => {
    const size = known.get(set) ?? sum((set?.selections ?? []).map(sizeOfSelection));
    known.set(set, size);
    return size;
  };
  const sizeOfSelection = (selection: SelectionSetNode['selections'][number]): Size => {
    if (selection.kind === Kind.FRAGMENT_SPREAD)
      return sizeOf(fragments.find(({ name }) => name.value === selection.name.value)?.selectionSet);
    const { fields, depth } = sizeOf(selection.selectionSet);
    return selection.kind === Kind.FIELD ? { fields: fields + 1, depth: depth + 1 } : { fields, depth };
  };
  const operations = definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
  return sum(operations.map(({ selectionSet }) => sizeOf(selectionSet)));
}

function sum(sizes: Size[]): Size {
  return {
    fields: sizes.reduce((total, { fields }) => total + fields, 0),
    depth: Math.max(0, ...sizes.map(({ depth }) => depth)),
  };
}
