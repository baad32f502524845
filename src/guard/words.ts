// Words are the guard's second source. One of SAVE or CHANGE anywhere in a label makes the action a commit. The other
// lists match whole labels, and count only where the program is known to be SAP's own.

type Language = 'EN' | 'DE' | 'FR' | 'ES' | 'PT' | 'IT' | 'NL' | 'PL' | 'RU' | 'TR' | 'JA' | 'ZH' | 'KO';
type Words = Record<Language, string>;

const SAVE: Words = {
  EN: 'save, post, park, hold',
  DE: 'sichern, speichern, buchen, vorerfassen, merken',
  FR: 'sauvegarder, enregistrer, comptabiliser, préenregistrer',
  ES: 'grabar, guardar, contabilizar',
  PT: 'gravar, salvar, lançar, registrar',
  IT: 'salva, salvare, registra, registrare',
  NL: 'opslaan, boeken',
  PL: 'zapisz, zapamiętaj, zapamiętanie, zaksięguj, księguj, księgowanie',
  RU: 'сохранить, провести, проводка',
  TR: 'kaydet, sakla, kayıt',
  JA: '保存, 転記',
  ZH: '保存, 儲存, 过账, 过帐, 過帳',
  KO: '저장, 전기',
};

const CHANGE: Words = {
  EN: 'delete, release, reverse, approve, reject, activate, transport, submit, send, log off',
  DE: 'löschen, freigeben, stornieren, genehmigen, ablehnen, aktivieren, transportieren, senden, abmelden',
  FR: 'supprimer, lancer, valider, contre-passer, approuver, activer, envoyer, déconnexion',
  ES: 'borrar, eliminar, liberar, anular, aprobar, activar, enviar, salir del sistema',
  PT: 'eliminar, excluir, liberar, estornar, aprovar, ativar, enviar, logoff',
  IT: 'cancella, cancellare, elimina, rilascia, rilasciare, stornare, approvare, attivare, inviare',
  NL: 'verwijderen, wissen, vrijgeven, storneren, goedkeuren, activeren, verzenden, afmelden',
  PL: 'usuń, usuwanie, zatwierdź, zatwierdzanie, stornuj, aktywuj, wyślij, wyloguj',
  RU: 'удалить, деблокировать, сторнировать, утвердить, активировать, отправить, выйти из системы',
  TR: 'sil, onayla, serbest bırak, ters kayıt, etkinleştir, gönder, oturumu kapat',
  JA: '削除, 承認, リリース, 反対仕訳, 有効化, 送信, ログオフ',
  ZH: '删除, 刪除, 批准, 释放, 核發, 冲销, 激活, 发送, 注销, 登出',
  KO: '삭제, 릴리스, 승인, 역분개, 활성화, 전송, 로그오프',
};

const STANDARD_FUNCTION: Words = {
  EN: `check, simulate, display, details, overview, refresh, find, position, new entries, by contents, job log, spool,
    other purchase order, other material, select all, deselect all, select view(s), org. levels, organizational levels,
    additional data, main data, maintain, edit, display -> change, change -> display, item overview, header, next entry,
    previous entry, get variant, sap reference img, local file, status, dynamic selections, document overview on,
    document overview off, expand, collapse, choose`,
  DE: `prüfen, simulieren, anzeigen, detail, details, übersicht, auffrischen, suchen, positionieren,
    neue einträge, nach inhalt, job-log, spool, andere bestellung, anderes material, alle markieren, alle mark. löschen,
    sichtenauswahl, orgebenen, zusatzdaten, hauptdaten, pflegen, anzeigen -> ändern, ändern -> anzeigen, kopf,
    variante holen, sap referenz-img, lokale datei, status, freie abgrenzungen, auswählen`,
  FR: 'contrôler, simuler, afficher, détails, synthèse, actualiser, rechercher, positionner, nouvelles entrées, autre commande',
  ES: 'verificar, simular, visualizar, detalles, resumen, buscar, posicionar, entradas nuevas, otro pedido, log de job',
  PT: 'verificar, simular, exibir, detalhes, síntese, procurar, posicionar, entradas novas, outro pedido, log de job',
  IT: 'controllare, simulare, visualizzare, dettagli, riepilogo, cercare, posizionare, nuovi inserimenti, job log',
  NL: 'controleren, simuleren, weergeven, details, overzicht, zoeken, positioneren, nieuwe gegevens, andere bestelling',
  PL: 'kontrola, symulacja, wyświetlanie, szczegóły, przegląd, szukanie, nowe wpisy, inne zamówienie',
  RU: 'проверить, моделировать, просмотреть, подробно, обзор, поиск, новые записи, другой заказ, журнал задания',
  TR: 'kontrol et, simüle et, görüntüle, ayrıntılar, genel bakış, ara, yeni girişler',
  JA: `チェック, シミュレート, 照会, 詳細, 概要, リフレッシュ, 検索, 位置, 新規エントリ, 内容別, ジョブログ, 他の購買発注,
    全選択, 全選択解除, ビュー選択, 組織レベル, 追加データ, ローカルファイル, ステータス`,
  ZH: '检查, 模拟, 显示, 明细, 概览, 刷新, 查找, 定位, 新条目, 按内容, 作业日志, 其他采购订单',
  KO: '점검, 시뮬레이션, 조회, 세부사항, 개요, 새로 고침, 찾기, 신규 엔트리, 작업 로그, 기타 구매 오더',
};

/** Menus that, by SAP's style guide, only lead to other screens. */
const NAVIGATION_MENU: Words = {
  EN: 'goto, help',
  DE: 'springen, hilfe',
  FR: 'saut, aide',
  ES: 'pasar a, ayuda',
  PT: 'ir para, ajuda',
  IT: 'passare a, help',
  NL: 'ga naar, help',
  PL: 'skok do, pomoc',
  RU: 'перейти к, справка',
  TR: 'git, yardım',
  JA: 'ジャンプ, ヘルプ',
  ZH: '转到, 帮助',
  KO: '이동, 도움말',
};

const BACK: Words = {
  EN: 'back, exit',
  DE: 'zurück, beenden',
  FR: 'retour, terminer',
  ES: 'atrás, finalizar',
  PT: 'voltar, encerrar',
  IT: 'indietro, fine',
  NL: 'terug, beëindigen',
  PL: 'powrót, koniec',
  RU: 'назад, выйти',
  TR: 'geri, çıkış',
  JA: '前画面, 戻る, 終了',
  ZH: '后退, 返回, 退出',
  KO: '뒤로, 종료',
};

/** In the Edit menu it leaves the screen. In another, it may cancel the document. */
const CANCEL: Words = {
  EN: 'cancel',
  DE: 'abbrechen',
  FR: 'interrompre, annuler',
  ES: 'cancelar',
  PT: 'cancelar',
  IT: 'annulla, annullare',
  NL: 'afbreken, annuleren',
  PL: 'zaniechanie, anuluj',
  RU: 'отменить',
  TR: 'iptal',
  JA: '中止, 取消, キャンセル',
  ZH: '取消',
  KO: '취소',
};

const EDIT_MENU: Words = {
  EN: 'edit',
  DE: 'bearbeiten',
  FR: 'traiter',
  ES: 'tratar',
  PT: 'processar',
  IT: 'elaborare',
  NL: 'bewerken',
  PL: 'edycja',
  RU: 'обработать',
  TR: 'düzenle',
  JA: '編集',
  ZH: '编辑',
  KO: '편집',
};

const NO: Words = {
  EN: 'no',
  DE: 'nein',
  FR: 'non',
  ES: 'no',
  PT: 'não',
  IT: 'no',
  NL: 'nee',
  PL: 'nie',
  RU: 'нет',
  TR: 'hayır',
  JA: 'いいえ',
  ZH: '否',
  KO: '아니오, 아니요',
};

export const saysSave = containing(SAVE);
export const saysChange = containing(CHANGE);
export const isStandardFunction = exactly(STANDARD_FUNCTION);
export const isNavigationMenu = exactly(NAVIGATION_MENU);
export const isLeave = exactly(BACK, CANCEL);
export const isBack = exactly(BACK);
export const isEditMenu = exactly(EDIT_MENU);
/** The one export among the standard functions. */
export const isExport = exactly({ EN: 'local file', DE: 'lokale datei', JA: 'ローカルファイル' });
export const isNo = exactly(NO);

function listOf(words: Partial<Words>): string[] {
  return Object.values(words).flatMap((list) => list.split(',').map(plain));
}

function plain(label: string): string {
  return label
    .normalize('NFKC')
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replace(/\.\.\.\s*$/, '')
    .trim();
}

function exactly(...lists: Partial<Words>[]): (label: string) => boolean {
  const known = new Set(lists.flatMap(listOf));
  return (label) => known.has(plain(label));
}

function containing(words: Words): (label: string) => boolean {
  // Only scripts that put spaces between words have word boundaries.
  const letter = '[a-zà-ɏа-я]';
  const expression = new RegExp(`(?<!${letter})(?:${listOf(words).join('|')})(?!${letter})`);
  const unspaced = listOf(words).filter((word) => !new RegExp(letter).test(word));
  return (label) => expression.test(plain(label)) || unspaced.some((word) => label.includes(word));
}
