import { type Language, phrases, PROGRAMMING_LANGUAGE } from "../language.ts";

const ASK =
  "((stp|maintenant|puis|et|ensuite|ok|(peux|pourrais)-tu|tu peux|pouvez-vous|merci d|merci de|il faut|m|me) ){0,3}";
const CHANGE =
  "(pr|mr|pull request|merge request|diff|modif(ication)?s?|changements?|commits?|branche|patch|code|implémentation)";

export const FRENCH: Language = {
  marks:
    /\b(?:le|la|les|une?|des|du|est|et|pas|je|tu|vous|ca|ce|cette|dans|pour|avec|sur|que|qui|pourquoi|quand|mon|ma|mes|ne|il|au|moi|peux|toujours|stp|mais|non|[cdjln])\b/g,
  vocabulary: () => ({
    harmless: phrases`
      (pas besoin de|pas la peine de|inutile de|sans|pas de) (\w+ )?(relire|relecture|revue|review|déboguer|debug\w*|lire|traduire)[^.,;\n]{0,30}
      ne (lis|relis|traduis) pas[^.,;\n]{0,40}|(gestion|page|code|classe|type|taux|rapport)s? (d|des?) (erreur|bug)s?
      (logs?|mode|niveau|messages?|option) (de )?(debug|débogage)|(journal|logs?|table) d audit
      (commentaires?|retours?|formulaire|page|processus|checklist) de (la )?(revue|review|relecture)
      (bug|erreur|problème|plantage) (est|a été) (\w+ )?(corrigé|résolu|réglé)e?|j ai (déjà )?(corrigé|résolu) (le|l|ce) \w+
    `,
    supposed: phrases`
      (si|s il(?! (te|vous))|au cas où|en cas d|en cas de|pour que|afin|pour éviter|assure-toi|sans)( [^.,;:?!\n]{0,80})
      (quand|lorsque?) (?!j|on )[^.,;:?!\n]{0,50}(échou|plant|erreur)\w*|(aucune?|plus d|pas d|plus de|pas de) (erreur|bug|problème)s?
    `,
    otherWork: phrases`
      ^${ASK}(ajout|cré|implément|génér|renomm|supprim|enlèv|enlev|retir|remplac|déplac|chang|modifi|refactoris|prépar|rédig)e[rz]?
      ^${ASK}(expliqu|document|résum|list|montr|affich|configur|install|format|renvoi|activ|désactiv|committ?|pouss|amélior)e[rz]?
      ^${ASK}(écri(s|re|vez)|met(s|tre|tez)|décri(s|re)|tradui(s|re)|converti[sr]|fais (une? (page|composant|résumé|commit)|en sorte))
      ^(comment (fonctionne|marche|est|sont|faire|on|sont)|où (est|sont|se)|quel(le)?s?|à quoi sert|c est quoi|que fait)
      (j ai besoin d|je veux|je voudrais|il (me |nous )?faut) une?
    `,

    challenges: {
      "doubt": phrases`
        (es-tu|tu es|t ?es|êtes-vous|vous êtes) (vraiment |bien )?(sûre?|certaine?)|j en doute|j ai (un|des) doutes?|pas convaincue?
        je (ne )?(pense|crois) pas|pas d accord|revérifi\w+|reconsidèr\w+|repense\w*|(vérifie|regarde|réfléchis)\w* (encore|à nouveau|mieux)
        pourquoi (as-tu|tu as|t ?as|avez-vous)|(as-tu|tu as|t ?as) (vraiment|au moins)|(aucun|pas de) sens|vraiment\?|tu (as dit|disais)|contredi\w+
      `,
      "correction": phrases`
        (c ?est|c était) (\w+ )?(faux|incorrect|n importe quoi)|(est|cest) pas (du tout )?(ça|ce que|correct|bon|juste|vrai)
        (tu as|t ?as|vous avez) (\w+ )?(oublié|cassé|raté|manqué|ignoré|mal \w+|tort)|tu (te trompes|t es trompé)|tu n as pas
        (ton|ta|tes|votre) ~(cass\w+|faux|fausse|ne \w+ (pas|rien))|je t (ai|avais) (dit|demandé)|(tu as|t ?as) ~mauvaise?
      `,
      "not-fixed": phrases`
        toujours (pas|rien|cassé\w*|là|rouge|faux|pareil|l erreur|le (bug|problème))|même (erreur|problème|bug|souci)|persiste
        (plante|échoue|crashe|bug)\w* (toujours|encore)|(rien|pas) (changé|marché|fonctionné|résolu|aidé)|ne change rien|c est pire
      `,
    },
    reviewRequests: phrases`
      relis|relisez|relire|relecture|pass\w+ ~en revue|(fais|faire|faites|besoin d|veux)\w* ~(revue|review|audit)|revue de code|reviewe[rz]?
      audite[rz]?|(vérifi|examin|analys|inspect|contrôl)e[rz]? ~(${CHANGE}|failles|vulnérabilités)|(second|deuxième) avis|regard critique
    `,
    reviewHints: phrases`
      (regard|jet+)e[rz]? ~${CHANGE}|(ton|votre) avis|qu en penses-tu|(que penses-tu|tu penses quoi|t en penses quoi)|(des|un|tes) retours?|critique[rz]?
      (vois|voyez)(-tu|-vous)? ~(problème|souci)s?|revue|review
    `,
    debugRequests: phrases`
      débog(ue|uer|uez)|debugg?(e|er|ue|uer)|diagnostique[rz]?|(trouv|cherch|identifi|comprend)\w* ~(cause|pourquoi|origine|d où|le bug)
      (corrig|répar|résou|règl|fix)\w* ~(bug|bogue|plantage|crash|fuite|régression)s?|ce qui (ne va pas|cloche|coince)|d où (ça )?vient
    `,
    failures: {
      "crash": phrases`
        plant(e|ent|é|age)|crash(e|ent)|se fige|fuite (de )?mémoire|boucle infinie
      `,
      "failing-test": phrases`
        échou(e|ent|é)|(tests?|ci|build|pipeline) ~(rouges?|en échec|passent? (pas|plus)|cassée?s?)
      `,
      "error-report": phrases`
        (marche|fonctionne|compile|démarre|charge|répond)(nt)? (pas|plus)|(est|sont) cassée?s?
        (j ai|obtiens|reçois|renvoie|retourne|lève|donne|tombe sur) (\w+ ){0,2}(erreur|exception|[45]0\d)
      `,
    },
    symptoms: phrases`
      erreurs?|bugs?|bogues?|bugu\w+|faux|fausses?|incorrecte?s?|mauvaise?s?|bloqu\w+|vides?|blanche?|disparai\w+|bizarre\w*|étrange
      deux fois|en double|au lieu d[eu]?|alors qu|alors que|rien ne se passe|ne se passe rien|indéfiniment|aléatoire\w*|timeout|undefined|nan
      (ne|n) (s |se )?(?!sais|veux|ai )\w+ (pas|plus|jamais|rien)|(affiche|ouvre|lance) (pas|plus)|impossible d[e]?|souci
    `,
    repairs: phrases`
      (corrig|répar)e[rz]?(-le| ça|$)|pourquoi|enquête[rz]?|une idée
    `,

    wholeText: {
      "in-full": phrases`
        (lis|lire|lisez|relis|parcours|affiche|montre) ~(en entier|intégralement|entièrement|intégralité|tout le|toute la|du début à la fin|complet)
        chaque ligne|ligne (par|à) ligne|mot (à|pour) mot
      `,
      "translate": phrases`
        tradui(s|re|sez)
      `,
      "proofread": phrases`
        (corrig|vérifi|reli)\w* ~(orthographe|fautes|coquilles|grammaire)|relecture orthographique
      `,
      "rewrite": phrases`
        (réécri|récri|port|converti)\w* ~(en|vers) ${PROGRAMMING_LANGUAGE}
      `,
    },
    followUps: phrases`
      (ré|r)?essa[iy]e[rz]?|tente|relance[rz]?|(première?|deuxième|seconde?|troisième|autre|dernière) (option|solution|approche|piste|idée)
      et maintenant|encore une fois|annule (ça|le)|cherche encore|voi(ci|là) (le|la|les) (logs?|sortie|résultat)
    `,
    assent: phrases`
      oui|ouais|d ?accord|vas[- ]y|allez[- ]y|allons[- ]y|continue[rz]?|poursui(s|vez)|fais[- ](le|ça)|faites[- ]le|ça marche|ça me va
      c ?est (bon|parti)|bien sûr|entendu|on y va|fonce|je valide
    `,
    courtesy: phrases`
      s il (te|vous) plaît|stp|svp|merci|parfait|super|très bien|bien|bon|alors|maintenant|et|tu peux|comme ça|pour moi
    `,
  }),
};
