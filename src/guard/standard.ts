// What is known of standard SAP, by what does not change with the logon language. Every entry must be true of a real
// system: a wrong one among the harmless lets a change through unasked.
import { patterns } from './patterns.ts';

export const Key = {
  enter: 0,
  help: 1,
  choose: 2,
  back: 3,
  valueHelp: 4,
  execute: 8,
  save: 11,
  cancel: 12,
  exit: 15,
  pageDown: 82,
} as const;

/** Help, value help, Find and Find next. */
export const HARMLESS_KEYS = new Set([Key.help, Key.valueHelp, 71, 84]);
export const PAGING_KEYS = new Set([80, 81, 82, 83]);
export const LEAVING_KEYS = new Set<number>([Key.back, Key.cancel, Key.exit]);

/** Queries and the function groups of customer exits count. */
export const isCustomerObject = patterns('Z* Y* SAP?Z* SAP?Y* SAPLX* AQ*');
/** Any other namespace is an add-on's, of which nothing is known. */
export const isSapNamespace = patterns(
  '/ACCGO/* /AIF/* /BOBF/* /BOFU/* /CPD/* /IWBEP/* /IWFND/* /SAPAPO/* /SAPSLL/* /SCDL/* /SCMB/* /SCMTMS/* /SCWM/* /SDF/* /UI2/*',
  '/1BCDWB/DB*',
);

export const isMenuTransaction = patterns('SESSION_MANAGER S000 SMEN');
export const LOGON_PROGRAM = 'SAPMSYST';
export const MESSAGE_POPUP_PROGRAM = 'SAPMSDYP';
export const isQuestionProgram = patterns('SAPLSPO1 SAPLSPO2');

const RADIO_FREQUENCY = 'LM0? LM1? LM2? LM3? LM4? LM5? LM6? LM7? LM99 SAPLLMOB RLMENU /SCWM/SAPLRF* /SCWM/RF*';
/** Transactions and programs for scanners, where F1 is Save and F4 is Next. */
export const isRadioFrequency = patterns(RADIO_FREQUENCY);
/** Those in which Enter posts: these, transfer orders and batch input. */
export const postsOnEnter = patterns(RADIO_FREQUENCY, 'LT0? LT1? SAPML03T SM35 SAPMSBDC_CC');

/** Transactions and programs whose Execute only reads. */
export const isDisplayReport = patterns(
  'FBL1N FBL3N FBL5N FBL1H FBL3H FBL5H FAGLL03 FAGLL03H FAGLB03 FK10N FD10N FS10N RFITEMAP RFITEMAR RFITEMGL',
  'KSB1 KOB1 CJI3 KE5Z AR01 S_ALR_87012082 S_ALR_87012172 S_ALR_87012277 S_ALR_87012284 S_ALR_87013611',
  'ME2M ME2L ME2N ME2K ME2C ME2W ME3L ME3M ME5A ME80FN ME1M ME1L MIR5 MKVZ',
  'MB51 MB52 MB5B MB5T MB25 MMBE MM60 LX02 LX03 LS24 LT22 LT23',
  'VA05 VA05N VA15 VA25 VF05 VF05N VL06F COOIS CS11 CS12 CS15 IH06 IH08 IW29 IW39 IW49 QA33',
  'SM37 SP01 SLG1 SE16 SE16H WE02 WE05 /SCWM/MON',
);

/** Where those are executed, as `program:screen`. On a report's list, F8 is another function. */
export const isSelectionScreen = patterns('*:1000 RKAEP000:1?0 SAPLBTCH:2170 SAPLBTCH:3000 SAPLSLG3:100 SAPLSE16N:100');

/** Dialogs in which nothing but choosing happens: value help, multiple selection, variants, layouts, export. */
export const isSelectingProgram = patterns(
  'SAPLSDH4 SAPLSDSD SAPLSDHI SAPLSHL2 SAPLSHL3 SAPLSCAC SAPLALDB SAPLSSEL',
  'SAPLSKBH SAPLSKBS SAPLSALV_CUL_* SAPLSLVC_DIALOG SAPLSFES SAPLSYSF',
);

/** Popups whose Enter only selects, as `program:screen`. */
export const isSelectingPopup = patterns('SAPLMGMM:70 SAPLMGMM:80 SAPLMEGUI:2 SAPLSVIX:*');

/** The warehouse monitor's popups take a node's criteria, but also the input of a method that posts. */
export const isMonitorPopup = patterns('/SCWM/SAPLWME_MONITOR*:* /SCWM/R_WME_MONITOR:* /SCWM/SAPL*_MON:*');

/** Popups of many uses (input, choice, list, variants), which only select when a harmless action of ours opened them. */
export const isGeneralPopup = patterns(
  'SAPLSPO4:* SAPLSPO5:* SAPMSSY0:120 SAPLSVAR:* SAPLSLVC_FULLSCREEN:700 SAPLKKBL:*',
);

/** What writes a list to a file, a spreadsheet or the clipboard. */
export const isExportPopup = patterns('SAPLSFES:* SAPLSALV_GUI_CUL_EXPORT_AS:*');
export const isExportCode = patterns('%PC &PC &XXL &VEXCEL &HTML &AQW &ML %SL &MB_EXPORT &LOCAL&COPY');

export const isSaveCode = patterns('SAVE SAV SICH BU BUCH UPDA POST OK_POST OK_POST1 MESAVE &DATA_SAVE');
export const isChangeCode = patterns('DELE DELL LOES LOE DELETE FREI RELEASE STOR /H /HS /HA /$* /BEND /BDEL');
/** The list viewer's and the list processor's own functions, the same in every program. */
export const isHarmlessCode = patterns(
  '&SORT* &OUP &ODN &FILTER &MB_FILTER &ILT &ILD &DELETE_FILTER &FIND* &DETAIL &ETA &MB_SUM &SUMC &UMC &SUBTOT &MB_SUBTOT',
  '&SUM &AUF &ALL &SAL &OPTIMIZE &OPT &CFI &CDF &COL0 &COL_INV &OL0 &OLX &LOAD &OAD &MB_VARIANT &MB_VIEW &MB_EXPORT &PC',
  '&XXL &INFO &LOCAL&COPY &LOCAL&APPEND &LOCAL&INSERT_ROW %PC %SC %SC+ /HX',
);
export const isPagingCode = patterns('P+ P- P++ P--');
/** Harmless in standard programs. A customer program may do anything under these names. */
export const isStandardHarmlessCode = patterns('&REFRESH &NTE &CHECK &IC1 NEWL POSI OK_CHECK MECHECKDOC');
/** In the command field. On a control's toolbar, CANCEL may cancel a document. */
export const isLeavingCode = patterns('BACK CANC CANCEL EXIT RW &F03 &F12 &F15');

// A button gives its icon's name, and a control gives its number, as `@2L@`.
export const isSaveIcon = patterns('F_SAVE B_SAVE B_BOOK @2L*');
export const isChangeIcon = patterns('B_DELE B_RELE B_TRNS B_ACTI @11* @5Y* @4A* @3C*');
/** Execute, OK, cancel and undo: a link with one of these runs something. */
export const isFunctionIcon = patterns('@15* @0V* @2K* @0W* @2W*');
/** Sort, filter and get variant. */
export const isHarmlessIcon = patterns('B_SRTU B_SRTD B_FILT B_VARI');
/** Check, display, change mode, details, more fields, expand, search, refresh, previous and next, select all. */
export const isStandardHarmlessIcon = patterns(
  'B_CHCK B_DISP B_DPCH B_DETL B_MORE BGMORE B_EXPA B_COLS B_SRCH B_REFR B_ARLE B_ARRI B_SUMM B_MRKA B_MRKD X_OPEN TOGDIS',
  'Icon_more_header @38* @10* @3I* @3R* @3S* @3T* @13* @42* @4B* @4D*',
);

/** The buttons that SAP generates beside a select-option. */
export const isSelectionButton = patterns('%_*_%_APP_%-VALU_PUSH %_*_%_APP_%-OPTI_PUSH');
/** Buttons that only open something, as `program:name`: SM30's Display and Maintain. */
export const isOpeningButton = patterns('SAPMSVMA:SHOW_PUSH SAPMSVMA:UPDATE_PUSH');
export const isNoButton = patterns('SPOP-OPTION2 BUTTON_2 SPOP-VAROPTION2');
export const isCancelButton = patterns('SPOP-OPTION_CAN CANCEL');
