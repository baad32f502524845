const PREAMBLE = `If Not IsObject(application) Then
   Set SapGuiAuto  = GetObject("SAPGUI")
   Set application = SapGuiAuto.GetScriptingEngine
End If
If Not IsObject(connection) Then
   Set connection = application.Children(0)
End If
If Not IsObject(session) Then
   Set session    = connection.Children(0)
End If
If IsObject(WScript) Then
   WScript.ConnectObject session,     "on"
   WScript.ConnectObject application, "on"
End If
session.findById("wnd[0]").maximize`.split('\n');

/** A line that starts with `wnd[n]/id member` is written out as the recorder's call. */
export const script = (...lines: string[]) =>
  lines.map((line) => line.replace(/^(wnd\[\S+) /, 'session.findById("$1").')).join('\r\n');

/** A file as the recorder saves it. The given lines count from 16. */
export const recording = (...lines: string[]) => Buffer.from(`\uFEFF${script(...PREAMBLE, ...lines)}\r\n`, 'utf16le');

export const start = (code: string) => [`wnd[0]/tbar[0]/okcd text = "${code}"`, 'wnd[0] sendVKey 0'];

const DESCRIPTION = 'wnd[0]/usr/tabsTABSPR1/tabpSP01/ssubTABFRA1:SAPLMGMM:2004/subSUB1:SAPLMGD1:1002/txtMAKT-MAKTX';

export const changeDescription = (material: string, description: string) => [
  ...start('/nMM02'),
  `wnd[0]/usr/ctxtRMMG1-MATNR text = ${material}`,
  'wnd[0]/usr/ctxtRMMG1-MATNR caretPosition = 7',
  'wnd[0] sendVKey 0',
  'wnd[1]/tbar[0]/btn[0] press',
  `${DESCRIPTION} text = ${description}`,
  `${DESCRIPTION} setFocus`,
  `${DESCRIPTION} caretPosition = 4`,
  'wnd[0]/tbar[0]/btn[11] press',
];
