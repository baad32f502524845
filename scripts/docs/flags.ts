import type { Command, Option } from 'commander';
import { code, GENERATED, page, prose, table } from './markdown.ts';

export function flagsPage(program: Command): string {
  return page('# Commands and flags', GENERATED, ...sections(program, program.name(), new Map()));
}

/** `described` holds the rows that an earlier command has, each with that command. */
function sections(command: Command, path: string, described: Map<string, string>): string[] {
  const operands = command.registeredArguments.map((argument) => {
    const name = argument.name() + (argument.variadic ? '...' : '');
    const meaning = [sentence(argument.description), choices(argument.argChoices)].join(' ').trim();
    return { usage: argument.required ? `<${name}>` : `[${name}]`, meaning };
  });
  const help = command.createHelp();
  const options = help.visibleOptions(command).filter(({ long }) => long !== '--help');
  const subcommands = help.visibleCommands(command).filter((subcommand) => subcommand.name() !== 'help');
  const own: string[][] = [];
  const shared = new Map<string, string[]>();
  for (const option of options) {
    const cells = row(option);
    const earlier = described.get(cells.join());
    if (earlier) shared.set(earlier, [...(shared.get(earlier) ?? []), code(option.long ?? option.flags)]);
    else {
      described.set(cells.join(), path);
      own.push(cells);
    }
  }
  const inherits = command.parent?.parent && command.parent.options.length > 0;
  return [
    `## ${code([path, ...operands.map(({ usage }) => usage)].join(' '))}`,
    sentence(command.description()),
    table(
      ['Argument', 'Meaning'],
      operands.filter(({ meaning }) => meaning).map(({ usage, meaning }) => [code(usage), meaning]),
    ),
    table(['Flag', 'Default', 'Meaning'], own),
    ...[...shared].map(([earlier, flags]) => `Shares with ${code(earlier)}: ${flags.join(', ')}.`),
    inherits ? `Also takes the flags of ${code(path.replace(/ \S+$/, ''))}.` : '',
    ...subcommands.flatMap((subcommand) => sections(subcommand, `${path} ${subcommand.name()}`, described)),
  ];
}

function row({
  flags,
  description,
  defaultValue,
  defaultValueDescription,
  argChoices,
  envVar,
  mandatory,
}: Option): string[] {
  // A default that is worked out later stands in the description.
  const [, meaning = description, stated] = /^(.*) \(default: (.*)\)$/s.exec(description) ?? [];
  const value = String(defaultValue ?? '');
  const notes = [sentence(meaning), choices(argChoices), envVar && `Also read from ${code(envVar)}.`];
  const fallback = mandatory ? 'required' : prose(stated ?? defaultValueDescription ?? '') || (value && code(value));
  return [code(flags), fallback, notes.filter(Boolean).join(' ')];
}

function choices(values?: string[]): string {
  return values ? `Values: ${values.map(code).join(', ')}.` : '';
}

function sentence(text: string): string {
  return text && prose(`${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, '')}.`, ' ');
}
