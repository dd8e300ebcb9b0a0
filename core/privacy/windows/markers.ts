/**
 * The words with which browsers mark a private window, in each of their languages. They are the work of the Chromium
 * translators (BSD-3-Clause) and of Mozilla's localisers (MPL-2.0), taken from Debian's chromium-l10n 156 and
 * firefox-esr-l10n 153 packages.
 */

const list = (text: string): string[] => text.split("|").map((item) => item.trim());

/** What stands in brackets in IDS_ACCESSIBLE_INCOGNITO_WINDOW_TITLE_FORMAT and its GUEST twin, in 55 locales. */
export const CHROMIUM_SUFFIXES: string[] = list(`
  anonimni način | anonimno | anonym | anonymní režim | bisita | convidado | convidat | gas | gast | gizli mod |
  gjest | gost | gość | guest | gäst | gæst | hali fiche | host | hosť | in incognito | incognito | incògnit |
  incógnito | inkognito | inkognito režīms | inkognitó mód | invitado | invitat | invité | khách | külaline |
  mgeni | misafir | modo anônimo | navegação anónima | navigation privée | ospite | samaran | svečias | tamu |
  tetamu | vendég | vieras | viesa režīms | visitante | ανώνυμη περιήγηση | επισκέπτης | анонімний перегляд |
  без архивирања | гост | гость | гість | инкогнито | אורח | גלישה בסתר | التصفح المتخفي | مهمان | مہمان |
  ناشناس | وضع الضيف | پوشیدگی | अतिथी | गुप्त | मेहमान | অতিথি | ছদ্মবেশী | અતિથિ | છૂપી | கெஸ்ட் | மறைநிலை |
  అజ్ఞాతంగా | గెస్ట్ | ಅತಿಥಿ | ಅದೃಶ್ಯ | അതിഥി | ആള്മാറാട്ടം | ผู้มาเยือน | โหมดไม่ระบุตัวตน | ማንነትን የማያሳውቅ |
  እንግዳ | ẩn danh | ゲスト | シークレット モード | 无痕 | 無痕模式 | 訪客 | 访客 | 게스트 | 시크릿 모드
`);

/** browser-main-private-window-title without the brand, and browser-main-private-suffix-for-content, in 102 locales. */
export const FIREFOX_PHRASES: string[] = list(`
  anonymní prohlížení | brabhsadh prìobhaideach | duyệt web riêng tư | gizli gezinti | huliðsvafur |
  ichinan okem pa k'amaya'l | kundaha ñemi | meramban privat | merdeiñ prevez | modus privat | modus privat da |
  məxfi səyahət | nabigatze pribatua | navegacion privada | navegació privada | navegación privada |
  navegación privada de | navegaçion privâ | navegação privada | navegação privada do | navegação privativa |
  navigare privată | navigation private | navigation privée | navigation privée de | navigatzione privada |
  navigatzione privada de | navigazion privade | navigazione anonima | pelayaran peribadi |
  penjelajahan pribadi | pori preifat | privaatne veebilehitsemine | privat browsing | privat nettlesing |
  privat surfning | privata retumo | privata retumo de | private browsing | privater modus |
  privatno pregledanje | privatno pregledavanje | privatno pretraživanje | priveenavigaasje | privát böngészés |
  privénavigatie | privātā pārlūkošana | priwatny modus | shfletim privat | súkromné prehliadanie |
  tryb prywatny | tunigin tusligt | yksityinen selaus | zasebno brskanje | ιδιωτική περιήγηση | жекелік шолу |
  поверително сърфиране | приватний перегляд | приватно прегледање | приватный просмотр | прыватнае агляданне |
  тамошобинии махфӣ | тамошобинии хусусии | тамошобинии хусусӣ | գաղտնի դիտարկում | גלישה פרטית |
  גלישה פרטית של | التصفح الخاص | مرور ناشناس | نجی براؤزنگ | ব্যক্তিগত ব্রাউজিং | ਪ੍ਰਾਈਵੇਟ ਬਰਾਊਜ਼ਿੰਗ |
  అంతరంగిక విహరణ | ఆంతరంగిక విహారణ | การท่องเว็บแบบส่วนตัว | การเรียกดูแบบส่วนตัว | การเรียกดูแบบส่วนตัวใน |
  პირადი თვალიერება | ᱯᱨᱟᱭᱣᱮᱴ ᱵᱽᱨᱟᱣᱩᱡᱤᱝ | プライベートブラウジング | 隐私浏览 | 隱私瀏覽模式 | 사생활 보호 모드
`);
