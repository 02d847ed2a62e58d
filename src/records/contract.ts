import * as z from 'zod';

const toolSchema = z.object({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: z.record(z.string(), z.unknown()),
});

/** All that a tool server tells the model. */
export const contractSchema = z.object({ instructions: z.string().optional(), tools: z.array(toolSchema) });

export type ToolSpec = z.infer<typeof toolSchema>;
export type Contract = z.infer<typeof contractSchema>;
