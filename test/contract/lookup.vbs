' Looks up a material as a script from SAP's recorder would, and prints its description.
Set application = GetObject("SAPGUI").GetScriptingEngine
Set connection = application.Children.ElementAt(0)
Set session = connection.Children.ElementAt(0)
material = WScript.Arguments(0)

session.findById("wnd[0]/tbar[0]/okcd").text = "/nMM03"
session.findById("wnd[0]").sendVKey 0
session.findById("wnd[0]/usr/ctxtRMMG1-MATNR").text = material
session.findById("wnd[0]").sendVKey 0
session.findById("wnd[1]/tbar[0]/btn[0]").press
WScript.Echo session.findById("wnd[0]/usr").findByName("MAKT-MAKTX", "GuiTextField").text
