import { z } from 'zod';
import { SapError } from '../../sap/errors.ts';
import { describedAs, tool } from '../tool.ts';

export const evidence = tool({
  name: 'sap_evidence',
  toolsets: ['core'],
  description:
    'Record steps, values, approvals and screenshots from start to stop, as a .docx or .html file for an auditor.',
  access: 'read',
  input: z.strictObject({
    action: z.enum(['start', 'stop']),
    title: describedAs(z.string(), z.string().trim().min(1).max(200)).optional(),
    file: z.string().optional(),
  }),
  async run({ action, ...naming }, { client, outputFolder }) {
    const { EvidenceFile } = await import('../../flows/evidence/index.ts');
    const { services } = client.binding;
    const running = client.jobs.all.find(({ ended }) => !ended);
    if (running)
      throw new SapError(`${running.job} is still running, and would be recorded in part. Use sap_job to wait for it.`);
    if (action === 'start') {
      if (services.witness) throw new SapError('A recording is running. Stop it first.');
      services.witness = new EvidenceFile(services, outputFolder, naming);
      return { text: 'Recording. Do the work, then call sap_evidence with the action stop.' };
    }
    if (!(services.witness instanceof EvidenceFile)) throw new SapError('Nothing is being recorded. Start first.');
    services.witness.rename(naming);
    return { text: (await services.witness.finish()).join('\n') };
  },
});
