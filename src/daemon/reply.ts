export interface RouteReply {
  status: number;
  type: string;
  body: string;
  headers?: Record<string, string>;
}

export function json(status: number, data: object): RouteReply {
  return { status, type: 'application/json', body: `${JSON.stringify(data)}\n` };
}
