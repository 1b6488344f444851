//! The words by which parts of a source and kinds of sentence are told, in English, Spanish, Portuguese, French, German
//! and Chinese. Text in another language is ranked by its own vocabulary alone.

use crate::text::Phrases;

pub(crate) const FUNCTION_CHARACTERS: &str = "的了和是在与及或也而这那其之为对把被就都のはをにがとでも";

// Headings

pub(crate) const ABSTRACT: Phrases = Phrases(
    "abstract|summary|executive summary|resumen|resumo|résumé|zusammenfassung|kurzfassung|摘要|摘 要|内容提要|概要|要旨",
);

/// The labels that a structured abstract may set off by a full stop or by nothing, and not only by a colon.
pub(crate) const ABSTRACT_LABELS: Phrases = Phrases(
    "background|introduction|context|objective|objectives|aim|aims|purpose|method|methods|materials and methods|\
     material and methods|patients and methods|methods and results|design|study design|setting|participants|patients|\
     interventions|main outcome measures|result|results|findings|limitations|discussion|conclusion|conclusions|\
     interpretation|objetivo|objetivos|método|métodos|resultados|conclusión|conclusiones|conclusão|conclusões",
);

pub(crate) const KEYWORDS: Phrases = Phrases(
    "keywords|key words|index terms|descriptors|palabras clave|palabras-clave|descriptores|palavras-chave|\
     palavras chave|descritores|mots-clés|mots clés|schlüsselwörter|schlagwörter|关键词|关键字|關鍵詞|キーワード",
);

pub(crate) const INTRODUCTION: Phrases =
    Phrases("introduction|background|introducción|introdução|einleitung|引言|前言|绪论|背景");

pub(crate) const METHODS: Phrases = Phrases(
    "method*|materials|material and|experimental|related work|procedures|study population|study design|\
     método*|metodol*|material y|material e|méthod*|方法|材料",
);

pub(crate) const FINDINGS: Phrases =
    Phrases("result*|findings|discussion|evaluation|discusión|discussão|résultat*|ergebnis*|diskussion|结果|讨论|分析");

pub(crate) const CONCLUSION: Phrases =
    Phrases("conclu*|final remarks|considerações finais|consideraciones finales|fazit|schluss*|结论|结语|总结");

pub(crate) const APPENDIX: Phrases =
    Phrases("appendix|appendices|annex|supplementary|apéndice|anexo|apêndice|annexe|anhang|附录|附錄|付録");

/// The section at the end of a manuscript that gathers the legends of its figures.
pub(crate) const LEGENDS: Phrases =
    Phrases("figures|legends|figure legends|figure captions|legends to figures|figures and tables|tables and figures");

/// Sections about the making of a source.
pub(crate) const BACK_MATTER: Phrases = Phrases(
    "acknowledg*|funding|financial support|competing interest*|conflict of interest*|conflicts of interest*|\
     declaration*|disclosure*|author contribution*|authors’ contribution*|authors' contribution*|author details|\
     author information|about the author*|contributors|data availability|availability of data|data accessibility|\
     ethics statement|ethics approval|additional file*|supporting information|abbreviations|license|licence|copyright|\
     table of contents|contents|nomenclatural acts|agradecim*|financia*|conflicto de interes*|conflito de interes*|\
     colaboradores|contribuiç*|remerciements|danksagung|inhaltsverzeichnis|致谢|目录|作者简介|基金项目",
);

/// The reports of referees, which some journals print with a paper. They are not the authors' word.
pub(crate) const PEER_REVIEW: Phrases = Phrases(
    "reviewers' comments|reviewers’ comments|reviewer's report|reviewer’s report|reviewer comments|reviewer report*|\
     reviewers' reports|reviewers’ reports|referee report*|open peer review|peer review report*|decision letter|\
     author response|authors' response|authors’ response|editor's evaluation|editor’s evaluation|review history",
);

// Sentences

/// What a paragraph about a source's publication starts with.
pub(crate) const IMPRINT_STARTS: Phrases = Phrases(
    "copyright|citation:|cite this|how to cite|received:|accepted:|published:|submitted:|edited by|reviewed by|editor:|\
     academic editor|correspond*|funding:|funding.|competing interests|conflict of interest*|data availability|\
     conflicts of interest*|author contributions|data accessibility|ethics.|acknowledg*|authors’ contributions|trial registration|doi|issn|isbn|como citar|\
     cómo citar|recebido|recibido|fonte:|fuente:|source:|note:|nota:|收稿日期|基金项目|作者简介|中图分类号|通讯作者",
);

pub(crate) const IMPRINT: Phrases = Phrases(
    "©|creative commons|all rights reserved|open access article|open-access article|retain copyright|\
     licensee|project gutenberg|e-mail:|email:|unsubscribe|intended recipient|cookies|privacy policy|newsletter|\
     sign up|subscribe|click here|phd|ph.d|acesso aberto (open access)|todos los derechos|todos os direitos|\
     alle rechte|版权所有",
);

pub(crate) const AFFILIATION: Phrases = Phrases(
    "universi*|department|departamento|institut*|faculty|faculdade|facultad|school of|college|laborator*|hospital|\
     大学|学院|研究所",
);

pub(crate) const GREETING: Phrases = Phrases(
    "dear|hi|hello|hey|thanks|thank you|best|regards|kind regards|cheers|sincerely|sent from|i hope|hope you|hola|\
     estimad*|querid*|gracias|saludos|olá|prezad*|obrigad*|bonjour|merci|hallo|liebe|lieber|sehr geehrte*|danke|你好|您好|谢谢",
);

/// Openings that lean on the sentence before.
pub(crate) const DANGLING_STARTS: Phrases = Phrases(
    "this|these|that|those|it|its|they|their|them|he|she|his|her|such|both|each|neither|another|other|others|the other|\
     the latter|the former|the same|the rest|the remaining|the first|the second|the third|the last|however|but|and|or|\
     yet|so|thus|hence|therefore|then|also|moreover|furthermore|further|additionally|in addition|besides|similarly|\
     likewise|conversely|in contrast|by contrast|on the contrary|on the other hand|on the one hand|instead|rather|\
     nevertheless|nonetheless|still|otherwise|consequently|accordingly|as a result|as such|indeed|in fact|for example|\
     for instance|specifically|in particular|namely|briefly|again|next|second|secondly|third|thirdly|finally|lastly|\
     meanwhile|subsequently|afterwards|alternatively|in other words|in turn|even so|see|\
     esto|este|esta|estos|estas|eso|ese|esa|esos|esas|ello|sin embargo|no obstante|además|por tanto|por lo tanto|así|\
     pero|también|por ejemplo|por otro lado|isso|isto|esse|essa|esses|essas|estes|ele|ela|eles|elas|tal|tais|\
     no entanto|entretanto|contudo|porém|todavia|além|assim|portanto|mas|também|já|ainda|por exemplo|por outro lado|\
     por sua vez|por fim|outro|outra|outros|outras|da mesma forma|ou seja|cela|ceci|ces|cependant|ainsi|donc|mais|\
     dies|diese|dieser|dieses|jedoch|daher|deshalb|außerdem|dabei|damit|dadurch|aber|auch|\
     这|那|它|他|她|其|该|此|但|然而|因此|所以|而|另外|同时|例如|于是|其次|最后",
);

/// Words, anywhere in a sentence, that point to something outside it.
pub(crate) const POINTERS: Phrases = Phrases(
    "the latter|the former|aforementioned|mentioned above|described above|see above|see below|as follows|\
     the following|described earlier|figures above|given in|illustrated in|shown in|presented in|listed in|summarized in|summarised in|next section|this section|\
     a seguir|a continuación|如下|如图|如表|上述",
);

/// Words that point back when they come early in a sentence.
pub(crate) const DEMONSTRATIVES: Phrases = Phrases(
    "this|these|those|such|also|therefore|however|thus|esse|essa|esses|essas|desse|dessa|desses|dessas|nesse|nessa|\
     nesses|nessas|isso|disso|também|estos|esos|esas|ello|también",
);

pub(crate) const FLOATS: Phrases =
    Phrases("figure|figures|fig.|figs.|table|tables|figura|tabla|tabela|quadro|cuadro|tableau|abbildung|tabelle");

/// How a source speaks of itself, which needs no context.
pub(crate) const ITSELF: Phrases = Phrases(
    "this study|this paper|this article|this work|this review|this report|this research|this book|this chapter|\
     this essay|this talk|este estudio|este artículo|este trabajo|este estudo|este artigo|este trabalho|esta pesquisa|\
     deste estudo|neste estudo|cette étude|cet article|diese studie|diese arbeit|dieser beitrag",
);

pub(crate) const AIM: Phrases = Phrases(
    "aim of|aims of|aims to|aim to|aim was|aim is|aimed|aim:|aims:|objective*|purpose|goal of|was designed to|we present|we describe|we propose|we introduce|we report|\
     we review|we investigate*|we examine*|we evaluate*|we analy*|we hypothesi*|we develop*|here we|here, we|this paper|\
     this study|this article|this review|this work|objetivo*|este estudo|este artigo|este trabalho|este estudio|\
     este artículo|objectif|ziel|本文|本研究|目的",
);

/// What stands between a term and its definition, and says that it is one.
pub(crate) const DEFINES: Phrases = Phrases(
    "is defined as|are defined as|was defined as|were defined as|can be defined as|refers to|\
     is understood as|denotes|se define como|se refiere a|é definido como|é definida como|foi definido como|\
     foi definida como|define-se como|refere-se a*|refere-se à*|est défini comme|est définie comme|désigne|\
     ist definiert als|bezeichnet|是指|指的是|定义为|被定义为",
);

/// The same, where the sentence may as well be a plain statement.
pub(crate) const DESCRIBES: Phrases =
    Phrases("is a|is an|es un|es una|é um|é uma|est un|est une|ist ein|ist eine|是一种");

/// Words that make such a sentence praise, and no definition.
pub(crate) const PRAISE: Phrases = Phrases(
    "good|great|important|fundamental|useful|major|key|common|popular|powerful|promising|essential|unique|crucial|\
     critical|serious|very|example|importante|ejemplo|exemplo|wichtige*|重要",
);

pub(crate) const ARTICLES: Phrases =
    Phrases("the term|the|a|an|el|la|los|las|un|una|o|os|as|um|uma|le|les|une|der|die|das|ein|eine|所谓");

/// What stands between two names of one thing.
pub(crate) const ALSO_CALLED: Phrases = Phrases(
    "(|（|known as|called|termed|named|referred to as|short for|abbreviated|aka|i.e.|conocid*|llamad*|conhecid*|\
     chamad*|denominad*|appelé*|genannt|又称|简称|也称|即",
);

// A model's words

pub(crate) const NO_DEFINITION: Phrases = Phrases(
    "not defined|not explicitly defined|no definition|undefined|does not define|not provided|not specified|\
     not mentioned|n/a|no se define|no define|sin definición|no definido|não é definido|não definido|sem definição|\
     non défini|nicht definiert|keine definition|未定义|没有定义",
);

pub(crate) const NO_ANSWER: Phrases = Phrases(
    "passages do not|passage does not|passages don't|text does not|sources do not|no information|cannot answer|\
     can't answer|cannot be answered|i don't know|i do not know|no hay información|pasajes no|não há informação|\
     keine information*",
);

/// Words that any source has, and that make no page.
pub(crate) const GENERIC: Phrases = Phrases(
    "abstract|introduction|background|method|methodology|material|result|discussion|conclusion|reference|summary|\
     keyword|figure|table|section|chapter|appendix|study|studies|paper|article|research|researcher|author|text|source|\
     document|data|analysis|analyses|approach|example|information|problem|process|system|model|group|sample|value|\
     effect|factor|level|number|time|year|work|term|concept|definition|topic|finding|participant|patient|people|thing|\
     case|use|type|test|name|entity|none|unknown|resumen|resumo|introducción|introdução|método|resultado|discusión|\
     discussão|conclusión|conclusão|estudio|estudo|artículo|artigo|dato|dado|análisis|análise|autor|autore|texto|\
     figura|tabla|tabela|einleitung|methode|ergebnis|ergebnisse|studie|daten|研究|方法|结果|结论|数据|本文|问题",
);

/// Marks of a comparison that the vault's own lists, which hold whole phrases, do not catch.
pub(crate) const COMPARES: Phrases =
    Phrases("than|compared to|compared with|percent|per cent|por ciento|por cento|prozent|do que|高于|低于|优于");
