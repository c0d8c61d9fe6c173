import cc.mallet.topics.ParallelTopicModel;
import java.io.File;

/** Prints the "LL/token" of a saved MALLET model, which its command line logs only after sampling. */
public class Likelihood {
    public static void main(String[] arguments) throws Exception {
        ParallelTopicModel model = ParallelTopicModel.read(new File(arguments[0]));
        System.out.println(model.modelLogLikelihood() / model.totalTokens);
    }
}
