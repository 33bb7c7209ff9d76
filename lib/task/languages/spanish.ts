import { type Language, phrases, PROGRAMMING_LANGUAGE } from "../language.ts";

const ASK = "((por favor|porfa|ahora|luego|y|después|ok|puedes|podrías|me|hay que|vamos a) ){0,3}";
const CHANGE = "(pr|mr|pull request|merge request|diff|cambios?|commits?|rama|parche|código|implementación)";

export const SPANISH: Language = {
  marks:
    /\b(?:el|la|los|las|una?|del|al|es|esta|y|que|por|para|con|en|de|se|mis?|lo|esto|eso|este|pero|cuando|puedes|sigue|estas|hay|muy|ya|sin|donde)\b/g,
  vocabulary: () => ({
    harmless: phrases`
      (no hace falta|no necesito|no es necesario|sin|no) (que )?(lo )?(revis(ar|es)|depur(ar|es)|le(er|as)|traduzcas|traducir)[^.,;\n]{0,40}
      (manejo|gestión|página|códigos?|clases?|tipos?|tasa|control|reporte|informe)s? de (error|bug)(es|s)?
      (logs?|modo|nivel|mensajes?|opción) (de )?(debug|depuración)|(registro|logs?|tabla) de auditoría
      (comentarios?|formulario|página|proceso|estado) de (la )?revisión
      (bug|error|fallo|problema) (ya )?(está|quedó|fue) (arreglado|corregido|resuelto|solucionado)|ya (arreglé|corregí) el \w+
    `,
    supposed: phrases`
      (si|en caso de|para que|para evitar|asegúrate|por si) [^.,;:?!\n]{0,80}|cuando [^.,;:?!\n]{0,50}(falle|haya|ocurra)[^.,;\n]{0,20}
      (sin|ningún|no hay) (error|fallo|problema)\w*|que falle
    `,
    otherWork: phrases`
      ^${ASK}(agreg|cre|implement|gener|renombr|elimin|borr|quit|reemplaz|cambi|actualiz|refactoriz|redact|prepar|mejor)(a|ar|ame)
      ^${ASK}(explic|document|list|configur|instal|formate|activ|desactiv|lanz|migr)(a|ar|ame|arme)
      ^${ASK}(añad(e|ir)|escrib(e|ir|eme)|muestra(me)?|mueve|pon|resume(me)?|describe|traduce|convierte|devuelve un|sube|haz (que|commit|un resumen))
      ^(cómo (funciona|se|puedo)|dónde (est|se)\w*|cuál(es)?|qué (hace|es|significa|diferencia)|para qué)
      (necesito|quiero|me gustaría) (una?|agregar|añadir|crear)
    `,

    challenges: {
      "doubt": phrases`
        (estás|está usted) (\w+ )?segur[oa]|seguro que|segur[oa]\?|no creo que|lo dudo|no me convence|no estoy (de acuerdo|convencid[oa])
        reconsider\w+|replante\w+|piénsalo|vuelve a (revisar|comprobar|mirar|pensar|verificar)\w*|(revis|comprueb|verific|mir)\w+ (otra vez|de nuevo)
        por qué (has|\w+aste|\w+iste)|(de verdad|realmente) ~(\w+aste|\w+iste|has)|no tiene sentido|dijiste|inventa(ste|do|ndo)|contradi\w+
      `,
      "correction": phrases`
        (eso|esto) (está mal|es (incorrecto|falso)|no es (correcto|cierto|verdad|así))|no es (eso|lo que)|te (equivoca\w+|has equivocado)
        olvidaste|se te (olvidó|pasó)|te (faltó|saltaste)|rompiste|has (roto|olvidado)|estás equivocad[oa]|(no|mal) entendiste|entendiste mal
        tu (\w+ ){1,3}(rompió|no|está mal|es incorrect[oa])|te (dije|pedí)|\w+aste ~equivocad[oa]
      `,
      "not-fixed": phrases`
        siguen? (sin|fallando|igual|rot[oa]|dando|pasando|mal|saliendo|apareciendo|ahí|ocurriendo)|(todavía|aún) (no (funciona|\w+a)|falla\w*|da)
        mismo (error|problema|fallo)|no (funcionó|sirvió|ayudó|arregló|solucionó|cambió nada|ha funcionado)|persiste
      `,
    },
    reviewRequests: phrases`
      (revis(a|ar|e|es|ame)|audit(a|ar|es)|evalúa|examina|inspecciona) ~(${CHANGE}|seguridad|vulnerabilidades|en busca|y dime)
      (haz|hacer|hazme|hagas|necesito|quiero) ~(revisión|review|auditoría)|revisión de(l)? código|segunda opinión|ojo crítico
    `,
    reviewHints: phrases`
      revis(a|ar|es|ame|alo|ala)|audita|(vistazo|ojo|mira|mirar|checa|chequea) ~${CHANGE}|qué (opinas|te parece)|tu opinión|feedback
      ves (algún|algo)|revisión|review
    `,
    debugRequests: phrases`
      depur(a|ar|alo|es)|debugg?ea\w*|diagnostica\w*|(averigu|investig|encuentr|encontr|busc|descubr)\w+ ~(por ?qué|causa|el (bug|fallo))
      (arregl|corrig|correg|solucion|resuelv|resolv)\w+ ~(bug|fallo|fuga|crash|(este|ese) error)|qué (está|anda|va) (mal|fallando)|causa raíz
    `,
    failures: {
      "crash": phrases`
        se (cae|cuelga|congela|cierra sol[oa]|rompe|rompió|traba)|crashea\w*|peta|revienta|truena|fuga de memoria|bucle infinito
      `,
      "failing-test": phrases`
        (tests?|pruebas?|ci|build|pipeline) ~(fall\w+|en rojo|no pasan?)|fallan?|fallando|falló
      `,
      "error-report": phrases`
        no (me )?(funciona|compila|arranca|carga|responde|anda)n?|dej(ó|aron) de \w+|(está|están) rot[oa]s?
        (da|dan|sale|salta|aparece|tira|lanza|devuelve|obtengo|recibo|tengo|marca|arroja) (\w+ ){0,2}(error|excepción|[45]0\d)
      `,
    },
    symptoms: phrases`
      error(es)?|bugs?|fallos?|mal|incorrect[oa]s?|equivocad[oa]s?|vací[oa]s?|en blanco|desaparec\w+|rar[oa]|extrañ[oa]|duplica\w+|dos veces
      en (vez|lugar) de|aunque|no (pasa|hace) nada|se queda|colgad[oa]|ya no|nunca|a veces|undefined|nan|timeout
      no (se \w+|aparece|llega|muestra|guarda|abre|coincide|cuadra|puedo|deja)n?
    `,
    repairs: phrases`
      (arregl|corrig|solucion)\w+l[oa]|por qué|investiga\w*|alguna idea
    `,

    wholeText: {
      "in-full": phrases`
        (lee|leer|lea|leas|léete|léelo|muestra\w*) ~(complet[oa]|enter[oa]|íntegr\w+|todo el|toda la|de principio a fin|totalidad|completamente)
        cada línea|línea (por|a) línea|palabra por palabra
      `,
      "translate": phrases`
        traduc(e|ir|elo|eme)|traduzcas?
      `,
      "proofread": phrases`
        (corrig|correg|revis)\w+ ~(ortografía|ortográfic\w+|erratas|gramática|faltas)
      `,
      "rewrite": phrases`
        (reescrib|port|conviert|convert|pas)(e|a|ir|ar|elo|alo) ~(en|a) ${PROGRAMMING_LANGUAGE}
      `,
    },
    followUps: phrases`
      ^(\w+ )?(prueba|probá|probemos|intenta|reintenta)\w*
      (primera?|segund[oa]|tercera?|otr[oa]|últim[oa]) (opción|solución|enfoque|idea|forma)|otra vez|de nuevo|y ahora\?|sigue buscando
      deshaz|revierte|aquí (está|están|tienes|va) (el|la|los) (logs?|salida)
    `,
    assent: phrases`
      sí|vale|dale|claro|de acuerdo|adelante|hazlo|hágalo|continúa|continuar|continúe|sigue|seguí|procede|venga|me parece bien|está bien
    `,
    courtesy: phrases`
      por favor|porfa|gracias|perfecto|genial|muy bien|bien|bueno|ahora|entonces|y|puedes|así|con (eso|ello|el plan)|que
    `,
  }),
};
