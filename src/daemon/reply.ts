export interface Reply {
  status: number;
  type: string;
  body: string;
  headers?: Record<string, string>;
}

export function json(status: number, data: object): Reply {
  return { status, type: 'application/json', body: `${JSON.stringify(data)}\n` };
}
