/** Ready-made sets of exclude rules. The lists are model-written, and no list can name every bank or clinic. */

import type { Rule } from "../../settings/schema.ts";

export const PRESET_NAMES = ["banking", "health", "personal-chat"] as const;

export interface Preset {
  name: typeof PRESET_NAMES[number];
  label: string;
  description: string;
  rules: Pick<Rule, "kind" | "value" | "word">[];
}

const each = (kind: Rule["kind"], list: string): Preset["rules"] =>
  list.split(",").map((value) => ({ kind, value: value.trim(), ...kind === "title" && { word: true } }));

export const PRESETS: Preset[] = [
  {
    name: "banking",
    label: "Banking",
    description: "large banks, brokers, payment services and personal finance apps",
    rules: [
      ...each(
        "domain",
        `bank, chase.com, bankofamerica.com, wellsfargo.com, citi.com, capitalone.com, usbank.com, americanexpress.com,
        schwab.com, fidelity.com, vanguard.com, paypal.com, venmo.com, wise.com, revolut.com, n26.com, coinbase.com,
        hsbc.com, hsbc.co.uk, barclays.co.uk, lloydsbank.co.uk, natwest.com, rbcroyalbank.com, td.com, commbank.com.au,
        ing.de, ing.nl, dkb.de, deutsche-bank.de, credit-agricole.fr, itau.com.br, bank.in, mufg.jp, icbc.com.cn`,
      ),
      ...each("title", "online banking, internet banking, online-banking, netbanking, bank statement"),
      ...each("app", "GnuCash, KMyMoney, HomeBank, Quicken, MoneyMoney"),
    ],
  },
  {
    name: "health",
    label: "Health",
    description: "patient portals, insurers, pharmacies, therapy and symptom sites",
    rules: [
      ...each(
        "domain",
        `mychart.com, mychart.org, followmyhealth.com, kaiserpermanente.org, myuhc.com, anthem.com, aetna.com, cigna.com,
        healthcare.gov, medicare.gov, nhs.uk, ameli.fr, doctolib.fr, doctolib.de, zocdoc.com, teladoc.com, doxy.me,
        betterhelp.com, talkspace.com, cvs.com, walgreens.com, goodrx.com, labcorp.com, questdiagnostics.com,
        23andme.com, webmd.com, mayoclinic.org, healthline.com, drugs.com`,
      ),
      ...each("title", "MyChart, patient portal, medical record, medical records, lab results"),
    ],
  },
  {
    name: "personal-chat",
    label: "Personal chat",
    description: "Signal, WhatsApp, Telegram, Messages, Messenger, Discord and their like, as apps and as sites",
    rules: [
      ...each(
        "app",
        `Signal, signal-desktop, WhatsApp, WhatsApp.Root, Telegram, Telegram Desktop, org.telegram.desktop, Messages,
        com.apple.MobileSMS, Messenger, Discord, Viber, LINE, WeChat, Weixin, KakaoTalk, Threema, Beeper, Phone Link`,
      ),
      ...each(
        "domain",
        `web.whatsapp.com, web.telegram.org, messenger.com, facebook.com, instagram.com, discord.com, snapchat.com,
        messages.google.com, web.wechat.com, wx.qq.com, web.threema.ch`,
      ),
    ],
  },
];
