//! The phrases that signal what a sentence does in a paper. English has the most; Spanish, Portuguese, French, German and
//! Chinese have the commonest.

use super::signals::Signal;
use crate::text::Phrases;

pub(super) const SIGNALS: [(Signal, Phrases); 22] = [
    (Signal::Own, OWN),
    (Signal::Aim, AIM),
    (Signal::Gap, GAP),
    (Signal::Offers, OFFERS),
    (Signal::New, NEW),
    (Signal::Design, DESIGN),
    (Signal::Recipe, RECIPE),
    (Signal::Material, MATERIAL),
    (Signal::Gathered, GATHERED),
    (Signal::Shows, SHOWS),
    (Signal::Concludes, CONCLUDES),
    (Signal::Compares, COMPARES),
    (Signal::Judges, JUDGES),
    (Signal::Measures, MEASURES),
    (Signal::Stresses, STRESSES),
    (Signal::Admits, ADMITS),
    (Signal::FallsShort, FALLS_SHORT),
    (Signal::LooksAhead, LOOKS_AHEAD),
    (Signal::Supposes, SUPPOSES),
    (Signal::Signposts, SIGNPOSTS),
    (Signal::Others, OTHERS),
    (Signal::Asks, ASKS),
];

const OWN: Phrases = Phrases(
    "we|our|ours|the proposed|the new|this paper|this study|this work|this article|this review|this trial|this research|\
     the present study|the current study|the study|the present paper|the present work|nuestr*|noss*|\
     este estudio|este trabajo|este artículo|presente estud*|este estudo|este artigo|este trabalho|deste estudo|\
     neste estudo|esta pesquisa|nous|notre|cette étude|wir|unser*|diese studie|diese arbeit|本文|本研究|我们",
);

/// Where a phrase signals nothing: "our" means everyone's, or "times" counts occasions.
pub(super) const MISLEADING: Phrases =
    Phrases("our ability|our understanding|times per|times a|times daily|times each|twice a|twice daily|twice weekly");

const AIM: Phrases = Phrases(
    "aim of|aims of|aims to|aim to|aim was|aim is|aims were|aimed|objective of|objectives of|objective was|\
     objectives were|purpose of|our goal|goal of this|was designed to|sought to|set out to|we investigate*|\
     we examine*|we study|we studied|we consider the problem|we address|we explore*|we ask*|we assessed|we tested whether|\
     we hypothesi*|we tested the hypothes*|we test the hypothes*|we test whether|our hypothesis|research question*|\
     to determine|to investigate|to examine|to assess|paper examines|\
     paper investigates|paper studies|paper addresses|paper considers|article examines|study examine*|study investigate*|\
     study measured|study evaluate*|study explore*|objetivo*|objetivou*|propósito|objectif*|ziel|目的|旨在",
);

const GAP: Phrases = Phrases(
    "little is known|know little|not known|is unknown|are unknown|remains unknown|remain unknown|largely unknown|unclear|\
     poorly understood|not well understood|has not been|have not been|\
     has never|no study|no studies|few studies|nobody|lack of|lacks|challeng*|difficult|suffer from|suffers from|\
     is scarce|are scarce|no prior stud*|have not yet|has not yet|not well characteri*|bottleneck|\
     expensive|prohibitive*|impractical|intractable|inefficient|controvers*|debate*|unresolved|unfortunately|\
     be limited|are limited|is limited|poco se|pouco se|poucos estudos|pocos estudios|lacuna*|desconoc*|尚不清楚",
);

const OFFERS: Phrases = Phrases(
    "we propose*|we present*|we introduce*|we develop*|we describe|we design*|we derive|we extend*|we provide|\
     we report|we review|we establish|we give|we formulate|we reformulate|we call|we have proposed|we have presented|\
     we have introduced|we have developed|we also propose|we also present|we also develop|we also introduce|\
     proposes|paper presents|paper introduces|paper describes|article presents|article describes|is proposed|\
     contribution*|key idea|main idea|basic idea|key insight|proponemos|presentamos|propomos|apresentamos|\
     nous proposons|nous présentons|提出",
);

const NEW: Phrases = Phrases(
    "novel|new|first time|the first to|unlike|in contrast to|instead of|rather than|advantage*|without|does not need|\
     not need*|not requir*|no need|replac*|combin*|unif*|nuev*|novo|nova|nouve*|neue*|首次",
);

const DESIGN: Phrases = Phrases(
    "randomi*|factorial|randomly assigned|were assigned|were allocated|double-blind|placebo|cross-sectional|cohort|\
     retrospective*|\
     prospective*|case-control|longitudinal|meta-analysis|systematic review|survey*|interview*|questionnaire*|\
     primary outcome*|outcome measure*|regression|were compared|was compared|we compare*|we use|we used|we appl*|\
     we experiment*|\
     we conduct*|we perform*|we measure*|we estimate*|we analy*|we model*|we train*|we evaluate*|was measured|\
     were measured|was evaluated|were evaluated|was assessed|were assessed|was analy*|were analy*|was determined|\
     were determined|was conducted|was carried out|were estimated|was estimated|by using|is based on|consists of|\
     measured|transversal|regresión|regressão|entrevista*|cuestionario*|questionário*|se utiliz*|utiliz*|\
     foi realizad*|se realiz*|采用|方法",
);

const RECIPE: Phrases = Phrases(
    "μl|µl|ml|rpm|mg/ml|μg|µg|μm|µm|min|incubat*|centrifug*|washed|rinsed|diluted|dissolved|stained|purchased|\
     stored at|buffer|supernatant|primer*|manufacturer*|software|version|spss|gmbh|inc.|sigma|ethics committee|\
     informed consent|approved|ethic*|permits|anova|t test|t-test|chi-square*|\
     post-hoc|post hoc|mann-whitney|wilcoxon|kruskal*|were lost|agar|instrument|spectrometer|analyzer|\
     analyser|search engine|was considered statistically|were considered statistically|considered significant|\
     we set|is set to|are set to|was set to|ghz|gb|matlab|implemented in|cross-validat*|\
     kit|kits|commercial*|were discarded|were excluded|excluded these|we excluded|we avoided|were unable to obtain|comitê de ética",
);

pub(super) const MATERIAL: Phrases = Phrases(
    "participants|patients|subjects|respondents|volunteers|students|children|adults|women|men|infants|individuals|households|\
     specimens|samples|sample of|animals|mice|rats|dataset*|data set*|database*|corpus|corpora|benchmark*|documents|\
     images|records|articles|studies|sites|n =|recruited|enrolled|pacientes|participantes|muestra*|amostra*|indivíduos|\
     idosos|datos|dados|\
     données|teilnehmer*|样本|数据集|患者",
);

const GATHERED: Phrases = Phrases(
    "a total of|recruited|enrolled|included|collected|sampled|harvested|obtained from|drawn from|taken from|selected|\
     participated|took part|consist*|contain*|compris*|we use|we used|real-world|real data*|synthetic|publicly available|\
     incluid*|incluíd*|coletad*|recolect*|recogid*|selecionad*|seleccionad*|participaram|participaron|收集",
);

const SHOWS: Phrases = Phrases(
    "we found|we find|we show|we showed|we also show|we have shown|we observe*|we also observe*|we see|we can see|\
     we prove*|we also prove|we demonstrate*|we also demonstrate|we identified|we discover*|we also found|\
     we have found|we have observed|we did not find|were also observed|was also observed|confirmed that|can be seen|can be observed|\
     was found|were found|was observed|were observed|results show*|results suggest*|results indicate*|\
     results confirm*|experiments show*|experiments confirm*|show that|shows that|showed|shown that|reveal*|\
     demonstrate*|indicate that|indicates that|indicating that|suggest that|suggests that|suggesting that|turns out|\
     os resultados|los resultados|observou-se|verificou-se|constatou-se|se observ*|se encontr*|evidenci*|mostr*|\
     demuestra*|montre*|zeigen|zeigt|zeigte*|表明|发现|显示|证明",
);

const CONCLUDES: Phrases = Phrases(
    "we conclude|in conclusion|in summary|to summarize|to summarise|overall,|taken together|our results|our findings|\
     these results|these findings|our data|we argue|we recommend|conclui*|concluy*|en conclusión|结论",
);

const COMPARES: Phrases = Phrases(
    "than|outperform*|out-perform*|compared to|compared with|superior|inferior|comparable|competitive|beats|exceed*|\
     better|worse|best|worst|faster|slower|fastest|higher|lower|highest|lowest|greater|speedup*|speed-up*|\
     associated with|correlated with|correlation between|no difference*|did not differ|versus|vs|do que|mayor|menor|\
     maior|asociad*|associad*|associou*|plus élevé*|höher|高于|低于|优于",
);

const JUDGES: Phrases = Phrases(
    "significant*|substantial*|improv*|increas*|decreas*|reduc*|achiev*|effective*|efficien*|accura*|robust*|\
     scalab*|scales|insensitive|sensitive to|stable|converges|performs|perform well|trade-off*|tradeoff*|benefit*|\
     gain*|major|main|most|majority|strong*|optimal|tight|independent of|significativ*|aument*|disminu*|diminu*|\
     predomin*|prevalên*|prevalen*|signifikant*|显著|提高|降低",
);

const MEASURES: Phrases = Phrases(
    "percent|per cent|times|fold|twice|order of magnitude|orders of magnitude|a fraction of|a factor of|p <|p =|p<|p=|\
     ci|odds ratio|hazard ratio|seconds|minutes|veces|vezes|ic95*|倍",
);

const STRESSES: Phrases = Phrases(
    "surprising*|interesting*|notably|remarkabl*|important*|strikingly|unexpected*|consistently|dramatic*|much|\
     even|always|in all|on all|every|clearly|considerabl*|especially|despite|although|but",
);

const ADMITS: Phrases = Phrases(
    "a limitation|one limitation|another limitation|main limitation*|major limitation*|first limitation|second limitation|\
     further limitation*|potential limitation*|important limitation*|this limitation|these limitations|its limitations|\
     limitation of|limitations of|limitation is|limitation was|limitations are|limitations include*|\
     not representative|not be representative|reporting bias|measurement bias|have been missed|cannot conclude|\
     cannot firmly|may underestimate|may overestimate|still preliminary|is preliminary|are preliminary|\
     caveat*|drawback*|weakness*|shortcoming*|disadvantage|disadvantages|downside|with caution|cautiously|\
     cannot rule out|cannot exclude|cannot be excluded|cannot be ruled out|beyond the scope|small sample|\
     sample size was|small size of|does not allow for|underpowered|may not generali*|not be generali*|generalizability|generalisability|selection bias|\
     recall bias|may have biased|we were unable|we could not|we do not know|we did not measure|we did not assess|\
     we did not collect|we did not control|we did not test|we did not examine|we did not include|we did not have|\
     we did not consider|we do not consider|we do not address|we cannot say|we cannot determine|we cannot be|\
     was not possible|only focus*|focuses only|restricted to|limitación|limitaciones|limitação|limitações|\
     limites de|einschränkung*|局限|不足",
);

const FALLS_SHORT: Phrases = Phrases(
    "fail|fails|failed|failing|slower|worse|poorly|poor|deteriorat*|degrad*|hurt*|adversely|not converge|not suitable|not be suitable|\
     inaccurate|unstable|cannot|unable|at the cost|at the expense|price to pay|too slow|too small|overfit*|\
     underestimat*|overestimat*|confound*|biased",
);

const LOOKS_AHEAD: Phrases = Phrases(
    "future work*|future research|future stud*|future direction*|future investigation*|future trial*|\
     further research|further work|further stud*|further investigat*|further trial*|more research|more studies|\
     additional research|additional studies|open question*|open problem*|leave open|leaves open|left open|remains open|\
     remain open|remains to be|remain to be|we plan|we intend|we hope to|be interesting to|interesting direction*|\
     obvious direction*|research direction*|\
     warrants further|warrant further|are warranted|is warranted|should be investigated|\
     should be explored|needs to be investigated|studies are needed|\
     research is needed|work is needed|are planned|will be important to|in the future, we|in future, we|our next step*|\
     futuros estud*|estudos futuros|estudios futuros|\
     futuras investigaciones|futuras pesquisas|pesquisas futuras|novos estudos|nuevos estudios|travaux futurs|\
     weitere forschung|进一步研究|有待",
);

const SUPPOSES: Phrases = Phrases(
    "would|will|might|hopefully|could be used|should be|must be|need to be|needs to be|one explanation|possible explanation*|may reflect|\
     may be due|may suggest|could explain|could be due",
);

const SIGNPOSTS: Phrases = Phrases(
    "rest of the paper|rest of this paper|remainder of|is organized|is organised|is structured|in section|this section|\
     subsection|next section|previous section|before we conclude|\
     we first|we now|we next|we begin|we start|we will|let|denote*|suppose|recall that|\
     appendix|supplementary|supplemental|lemma|proof|eq.|equation|error bars|x-axis|y-axis|axis|plots|plotted|\
     we plot|we report the|are reported|for simplicity|for brevity|for details|due to space|\
     we discuss|we outline|strength of this|strengths of this|strength of our|strengths of our|please|to see this",
);

const OTHERS: Phrases = Phrases(
    "et al|previous*|existing|most work|the authors insist*|prior work|other studies|several studies|studies have|\
     many studies|\
     recent stud*|recent work|earlier work|literature|has been shown|have been shown|has been reported|\
     several papers|many papers|have been reported|have been proposed|has been proposed|according to|well known|well-known|recently|segundo|según|\
     has been suggested|has been argued|it is thought|it is believed|\
     outros estudos|otros estudios",
);

const ASKS: Phrases = Phrases(
    "please|could you|can you|would you|will you|let me know|let us know|need you to|make sure|remember to|\
     don't forget|deadline|is due|no later than|as soon as possible|asap|por favor|podrías|puedes|veuillez|\
     pourriez-vous|merci de|bitte|请",
);

/// How a paper's last section tells its plans. Elsewhere, these words explain a step.
pub(super) const WISHES: Phrases = Phrases("we want to|we would like to");

/// Numbers that are written out.
pub(super) const NUMBER_WORDS: Phrases = Phrases(
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|\
     nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million",
);

/// What joins a sentence to the one before, and can go without a change of sense.
pub(super) const CONNECTIVES: Phrases = Phrases(
    "however|moreover|furthermore|further|additionally|in addition|besides|also|finally|lastly|first|firstly|second|\
     secondly|third|thirdly|fourth|next|then|thus|hence|therefore|consequently|accordingly|as a result|indeed|in fact|\
     specifically|more specifically|in particular|more precisely|nevertheless|nonetheless|similarly|likewise|\
     meanwhile|in contrast|by contrast|on the other hand|on the contrary|again|once again|yet|still|clearly|obviously|\
     interestingly|surprisingly|notably|importantly|more importantly|most importantly|remarkably|unfortunately|\
     as expected|as mentioned above|as discussed|as demonstrated|overall|in summary|in conclusion|to conclude|\
     to summarize|in short|in other words|in this paper|\
     in this work|in this study|in this article|in the present study|here|to this end|sin embargo|no obstante|además|\
     por tanto|por lo tanto|finalmente|no entanto|entretanto|contudo|além disso|portanto|assim|por fim|cependant|\
     en outre|enfin",
);

/// The words of an opening that only says where a result is to be seen, as in "From Table 2 we can also see that".
pub(super) const LEAD_IN_WORDS: Phrases = Phrases(
    "as|from|in|on|the|this|these|those|our|we|one|it|can|could|be|is|are|also|further|clearly|clear|and|to|of|above|\
     below|result|results|experiment|experiments|plot|plots|curves|fig|figs|figure|figures|table|tables|tab|section|\
     see|seen|show|shows|shown|showed|observe|observed|note|noted|notice|should|illustrated|illustrates|depicted|\
     reported|presented|demonstrate|demonstrates|demonstrated|reveal|reveals|worth|noting|mentioning|left|right|top|bottom",
);

/// Openings that need the sentence before, since they stand for something that it names.
pub(super) const PRONOUNS: Phrases = Phrases(
    "this|these|that|those|it|its|they|their|them|he|she|his|her|such|the latter|the former|the same|the other|\
     all the other|the rest|the remaining|the reason|one reason|the first|the second|the third|the last|neither|others|otherwise|\
     instead|conversely|for example|for instance|namely|none of these|none of them|of these|among these|among them|\
     of those|one of them|some of them|\
     we did this|we do this|beyond that|after that|at that|in this case|\
     in that case|in these|in such|and|or|but|so|esto|esta|este|estos|estas|eso|ese|esa|esos|esas|ello|isso|isto|esse|\
     essa|esses|essas|estes|ele|ela|eles|elas|tal|tais|já|cela|ceci|ces|dies|diese|dieser|dieses|这|那|它|他|她|其|该|此|\
     但|然而|因此|所以|而|另外|同时|例如",
);

/// Openings with a pronoun that stands for nothing, or for the whole work.
pub(super) const EMPTY_PRONOUNS: Phrases = Phrases(
    "it is important|it is possible|it is likely|it is not|it is unclear|it is necessary|it is worth|it is interesting|\
     it is also interesting|it is an open|it would be|it will be|it remains|it turns out|it seems that|it appears that|\
     it was found|it is shown|it was not possible|it can be concluded|these results|these findings|these data|\
     this trial|this analysis|the first limitation|the second limitation",
);

/// What a line about a paper's printing or funding has. It can run into the abstract or the introduction.
pub(super) const COLOPHON: Phrases = Phrases(
    "proceedings of|w&cp|copyright|©|grant no|grant number|grant agreement|funded by|\
     supported in part|partially supported|partly supported|financial support|we thank|\
     we are grateful|corresponding author|preprint|under review|to appear in|trial registration|registered at|\
     clinicaltrials|doi|issn|all rights|contributed equally|this manuscript|published material|\
     personal use|commercial purposes|supra note|views expressed|conflict of interest|competing interest*|the referee*|the reviewer*",
);

/// Who or what is named where "supported by" speaks of money, and not of evidence.
pub(super) const FUNDING: Phrases = Phrases(
    "this work|this research|this project|grant*|foundation*|fund|funds|funding|council|agency|award*|fellowship*|\
     scholarship*|ministry|national|european|university|programme|contract|nsf|nih|darpa|onr",
);

/// How a paper announces that it is about to give its limitations.
pub(super) const LIMITS_FOLLOW: Phrases = Phrases(
    "some limitations|several limitations|certain limitations|number of limitations|few limitations|has limitations|\
     have limitations|had limitations|without limitation*|two limitations|three limitations|four limitations|\
     following limitations|algumas limitações|algunas limitaciones",
);

pub(super) const THANKS: Phrases = Phrases(
    "we thank|we are grateful|we would like to thank|we gratefully|the authors thank|\
     the authors would like to thank|the authors are grateful",
);

/// Headings, at any level, that tell what their text is for.
pub(super) const RELATED_WORK: Phrases = Phrases(
    "related work*|related literature|previous work*|prior work|literature review|preliminar*|notation*|proof*|\
     background|trabajos relacionados|trabalhos relacionados|revisão d*|相关工作",
);
pub(super) const EXPERIMENTS: Phrases = Phrases(
    "experiments|experiment|experimental result*|experimental evaluation|experimental stud*|empirical|evaluation*|\
     numerical|simulation*|results|case stud*|experimentos|实验",
);
pub(super) const LIMITS_HEADING: Phrases = Phrases(
    "limitation*|threats to validity|caveat*|methodological considerations|uncertainties|sources of error|limitaciones|\
     limitações|limites|局限",
);
pub(super) const DATA_HEADING: Phrases = Phrases(
    "data|dataset*|participants|patients|subjects|sample|samples|sampling|population|study area|study site*|corpus|\
     datos|dados|amostra*|muestra*|数据",
);
pub(super) const SETUP_HEADING: Phrases =
    Phrases("setup|set-up|setting*|methodology|implementation detail*|statistic*|baseline*|metrics");
